#ifndef WITS_CORE_OPTIONS_SPEC_H_
#define WITS_CORE_OPTIONS_SPEC_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/effects/spec.h"
#include "core/expr/spec.h"

namespace wits {

inline constexpr Seconds kUsualRetry = 10;
inline constexpr size_t kMostSteps = 64;
inline constexpr size_t kMostRoles = 8;
inline constexpr uint32_t kMostPartners = 256;  // In one role.
inline constexpr uint32_t kMostPlaces = 256;  // On all the rings of an option.

struct ParamSpec {
  Word name;
  Value literal;
  ExprSpec is;  // Takes the place of `literal`.
};

// A time, or a range to draw one from.
struct TimeSpec {
  NumberSpec least;
  std::optional<NumberSpec> most;
};

// Evenly spaced places on each radius.
struct RingSpec {
  ExprSpec around;
  std::vector<float> radii;
  uint32_t points = 8;
};

struct ReactionsSpec {
  EffectsSpec start;
  EffectsSpec done;
  EffectsSpec failed;
};

struct StepSpec {
  SourcePos pos;
  Word job;  // Empty means the option's.
  std::vector<ParamSpec> params;
  SelectionSpec target;
  ExprSpec when;
  ExprSpec until;
  ExprSpec fail;
  std::optional<TimeSpec> max_time;
  ReactionsSpec on;
};

struct RoleSpec {
  SelectionSpec who;
  uint32_t least = 1;
  uint32_t most = 1;
  ExprSpec when;
  ExprSpec pick;
  Word option;  // Its `do`.
};

// What behaviors and tactics share.
struct OptionSpec {
  Word name;
  Word job;  // Empty means the option's name.
  std::vector<ParamSpec> params;
  Word say;

  // At most one of the two.
  SelectionSpec targets;
  std::optional<RingSpec> ring;
  uint32_t max_targets = 64;
  Seconds retry = kUsualRetry;
  Seconds revisit = 0;

  ExprSpec when;
  std::vector<ExprSpec> triggers;  // Only a tactic has any.
  ExprSpec until;
  ExprSpec fail;
  float priority = 0;
  TimeSpec min_time;
  std::optional<TimeSpec> max_time;
  std::optional<TimeSpec> cooldown;

  uint32_t claim = 0;  // Zero means no bound.
  std::optional<NumberSpec> limit;
  Word pool;

  ReactionsSpec on;
  std::vector<StepSpec> steps;
  std::vector<RoleSpec> roles;
  uint64_t plan_identity = 0;  // Changes with the text of its steps or roles.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_SPEC_H_
