#include "tests/fuzz/tick_maker.h"

#include <array>
#include <cmath>

#include "core/base/exact_math.h"

namespace wits::test {

TickMaker::TickMaker(const Pack& pack, std::string_view bytes)
    : pack_(pack), bytes_(bytes), names_{"undeclared", "east", "WEST"} {
  for (const std::string& key : pack.schema().keys().names())
    names_.push_back(key);
}

uint32_t TickMaker::Byte() {
  if (bytes_.empty()) return 0;
  const auto byte = static_cast<uint8_t>(bytes_.front());
  bytes_.remove_prefix(1);
  return byte;
}

std::string TickMaker::Among(const NameTable& table) {
  const uint32_t index = Byte() % (table.size() + 1);
  return index < table.size() ? table[index] : "unknown";
}

double TickMaker::Number() {
  static const std::array odd = {-0.0,  -1.0,  0.25,     1e-40,       3e38,
                                 -3e38, 1e300, HUGE_VAL, std::nan("")};
  const uint32_t byte = Byte();
  if (byte >= 240) return odd[byte % odd.size()];
  return byte < 120 ? byte : 30.0 * (byte - 120);
}

Value TickMaker::AnyValue() {
  switch (Byte() % 8) {
    case 0:
      return Byte() % 2 == 0;
    case 1:
      return static_cast<double>(Id());
    case 2:
      return Key();
    case 3:
      return std::vector{Id(), Id()};
    case 4:
      return Byte() % 2 == 0 ? Value() : Malformed{};
    case 5:
      return Position{Narrow(Number()), Narrow(Number()), Narrow(Number())};
    default:
      return Number();
  }
}

FactColumn TickMaker::Column(size_t rows) {
  FactColumn column{.key = Byte() % static_cast<uint32_t>(names_.size() + 1)};
  const uint32_t kind = Byte();
  if (kind >= 128) column.rows = {Byte() % 4, Byte() % 4};
  for (size_t left = kind >= 128 ? 2 : rows; left > 0; --left) {
    if (kind % 5 == 0) column.numbers.push_back(static_cast<float>(Byte()));
    if (kind % 5 == 1) column.flags.push_back(static_cast<uint8_t>(Byte()));
    if (kind % 5 == 2) column.symbols.push_back(Byte() % 8);
    if (kind % 5 == 3) column.entities.push_back(Id());
    if (kind % 5 == 4) column.values.push_back(AnyValue());
  }
  return column;
}

void TickMaker::AddPart(Tick& tick) {
  const NameTable& archetypes = pack_.schema().archetypes();
  const auto group = [this] { return std::string(Byte() % 3, 'g'); };
  switch (Byte() % 12) {
    case 0:
    case 1:
      return tick.entities.push_back({Id(), Among(archetypes), group()});
    case 2:
      return tick.world.push_back({Key(), AnyValue()});
    case 3:
      return tick.events.push_back({Id(),
                                    Among(pack_.responses().concept_names()),
                                    {{Key(), AnyValue()}},
                                    Byte() % 2 == 0});
    case 4:
      return tick.reports.push_back(
          {Id(), Byte() % 32, Byte() % 8, static_cast<Outcome>(Byte() % 3)});
    case 5:
      return tick.spawns.push_back({Id(), Among(pack_.npcs().arenas.names()),
                                    Among(archetypes), group()});
    case 6:
      return tick.removed.push_back(Id());
    case 7:
      return tick.contexts.push_back({Id(), Key(), AnyValue(), Number()});
    case 8:
      if (tick.ids.empty()) tick.ids = {Id(), Id(), Id(), Id()};
      return tick.columns.push_back(Column(tick.ids.size()));
    default:
      return tick.entities.push_back(
          {.id = Id(), .facts = {{Key(), AnyValue()}}});
  }
}

Tick TickMaker::Next() {
  const uint32_t step = Byte();
  now_ += step / 16.0;
  Tick tick{.time = step == 255 ? Number() : now_};
  for (uint32_t parts = Byte() % 16; parts > 0; --parts) AddPart(tick);
  return tick;
}

}  // namespace wits::test
