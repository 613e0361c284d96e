// The tables of the simulated game: who takes part, and how it carries out
// each job that the riot pack gives.
#ifndef WITS_LOADTEST_CAST_H_
#define WITS_LOADTEST_CAST_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace wits::loadtest {

inline constexpr size_t kSquadSize = 10;
inline constexpr size_t kSiteSize = 2 * kSquadSize;

struct Role {
  std::string_view archetype;
  float max_health = 100;
};

// The role of a match's `index`th NPC.
const Role& RoleOf(size_t index);

enum class Motion : uint8_t { kStill, kToward, kAway, kAround, kWander };

// What changes when a job is done.
enum class Effect : uint8_t { kNone, kReload, kHeal, kEnter };

struct Job {
  Motion motion = Motion::kStill;
  double seconds = 0;  // On average, until it is reported. Zero for never.
  Effect effect = Effect::kNone;
};

// A job that is not in the table is a brief act on the spot.
Job JobNamed(std::string_view name);

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_CAST_H_
