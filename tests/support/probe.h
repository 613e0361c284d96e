#ifndef WITS_TESTS_SUPPORT_PROBE_H_
#define WITS_TESTS_SUPPORT_PROBE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {

// Shows the values of expressions as a game would see them: each tick, every
// living `npc` gets an order with them as params. A `player` or a `crate` gets
// no orders.
class Probe : public Game {
 public:
  // `declarations` is the rest of the pack: facts, world and constants.
  Probe(std::string_view declarations,
        const std::vector<std::string>& expressions, uint64_t seed = 1)
      : Game(Yaml(declarations, expressions), seed),
        count_(expressions.size()) {}

  static std::string Yaml(std::string_view declarations,
                          const std::vector<std::string>& expressions) {
    std::string yaml = Cat(declarations, R"(
archetypes: {npc: {behaviors: [look]}, player: {}, crate: {}}
behaviors:
  look:
    max_time: 1ms
    params:
)");
    for (size_t i = 0; i < expressions.size(); ++i) {
      yaml += Cat("      p", i, ": {is: \"", expressions[i], "\"}\n");
    }
    return yaml;
  }

  // As of the latest step.
  Value Read(EntityId id, size_t expression = 0) {
    return Param(OrderOf(id), Cat("p", expression));
  }
  double Number(EntityId id, size_t expression = 0) {
    return std::get<double>(Read(id, expression));
  }

  // Steps, and gives one NPC's values as text, such as "0.5 true smg null".
  std::string Look(EntityId id = 1, Seconds elapsed = 1) {
    Step(elapsed);
    return Show(id);
  }
  std::string Show(EntityId id) {
    std::string text;
    for (size_t i = 0; i < count_; ++i) {
      text += Cat(i == 0 ? "" : " ", ToText(Read(id, i)));
    }
    return text;
  }

 private:
  size_t count_;
};

}  // namespace wits::test

#endif  // WITS_TESTS_SUPPORT_PROBE_H_
