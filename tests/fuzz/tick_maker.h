#ifndef WITS_TESTS_FUZZ_TICK_MAKER_H_
#define WITS_TESTS_FUZZ_TICK_MAKER_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/facts/tick.h"
#include "core/pack/pack.h"

namespace wits::test {

// Spends bytes on ticks that use a pack's own names, by name and packed, with
// every kind of mistake. Any bytes give ticks.
class TickMaker {
 public:
  TickMaker(const Pack& pack, std::string_view bytes);

  bool spent() const { return bytes_.empty(); }
  // The stream's names, to send before the first tick.
  const std::vector<std::string>& names() const { return names_; }
  Tick Next();

 private:
  uint32_t Byte();
  EntityId Id() { return Byte() % 12; }
  std::string Among(const NameTable& table);
  std::string Key() { return names_[Byte() % names_.size()]; }
  double Number();
  Value AnyValue();
  void AddPart(Tick& tick);
  FactColumn Column(size_t rows);

  const Pack& pack_;
  std::string_view bytes_;
  std::vector<std::string> names_;
  Seconds now_ = 0;
};

}  // namespace wits::test

#endif  // WITS_TESTS_FUZZ_TICK_MAKER_H_
