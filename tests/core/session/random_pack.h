#ifndef WITS_TESTS_CORE_SESSION_RANDOM_PACK_H_
#define WITS_TESTS_CORE_SESSION_RANDOM_PACK_H_

#include <cstdint>
#include <map>
#include <string>

namespace wits::test {

// A pack that mixes every feature of NPCs. The archetype `thinker` has a brain,
// in which each state either has a job or fails over to one that has; `doer`
// has options alone, and `player` nothing.
struct RandomPack {
  static constexpr double kEntryTimeout = 4;

  struct Sharing {
    std::string pool;  // The option's own name if it is in none.
    int claim = 0;     // Zero for no bound.
    int limit = 0;
  };

  std::string yaml;
  std::map<std::string, Sharing> sharing;  // By option.
};

RandomPack WriteRandomPack(uint64_t seed);

}  // namespace wits::test

#endif  // WITS_TESTS_CORE_SESSION_RANDOM_PACK_H_
