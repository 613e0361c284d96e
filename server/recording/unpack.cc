#include "server/recording/unpack.h"

#include <algorithm>
#include <cmath>

#include "core/facts/values.h"

namespace wits {
namespace {

// Its `i`th value, or Malformed if it has none.
Value ValueAt(const FactColumn& column, size_t i,
              const std::vector<std::string>& names) {
  if (i < column.numbers.size()) return double{column.numbers[i]};
  if (i < column.flags.size()) return column.flags[i] != 0;
  if (i < column.entities.size()) return EntityValue(column.entities[i]);
  if (i < column.values.size()) return column.values[i];
  if (i < column.symbols.size() && column.symbols[i] < names.size()) {
    return names[column.symbols[i]];
  }
  return Malformed();
}

// JSON has no NaN or infinity. An object is ignored just as they are.
void ReplaceNonFinite(std::vector<NamedValue>& facts) {
  const auto finite = [](double number) { return std::isfinite(number); };
  for (auto& [name, value] : facts) {
    const auto* number = std::get_if<double>(&value);
    const auto* position = std::get_if<Position>(&value);
    if ((number != nullptr && !finite(*number)) ||
        (position != nullptr && !std::ranges::all_of(*position, finite))) {
      value = Malformed();
    }
  }
}

}  // namespace

absl::Status Unpack(Tick& tick, std::vector<std::string>& names) {
  names.insert(names.end(), tick.names.begin(), tick.names.end());
  const size_t first = tick.entities.size();
  for (const EntityId id : tick.ids) tick.entities.push_back({.id = id});
  for (const FactColumn& column : tick.columns) {
    const bool all = column.rows.empty();
    for (size_t i = 0; i < (all ? tick.ids.size() : column.rows.size()); ++i) {
      const size_t row = all ? i : column.rows[i];
      if (column.key >= names.size() || row >= tick.ids.size()) {
        return absl::DataLossError("a packed tick in it is malformed");
      }
      tick.entities[first + row].facts.push_back(
          {names[column.key], ValueAt(column, i, names)});
    }
  }
  ReplaceNonFinite(tick.world);
  for (EntityUpdate& entity : tick.entities) ReplaceNonFinite(entity.facts);
  for (Event& event : tick.events) ReplaceNonFinite(event.facts);
  tick.names.clear();
  tick.ids.clear();
  tick.columns.clear();
  return absl::OkStatus();
}

}  // namespace wits
