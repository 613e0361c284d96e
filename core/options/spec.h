#ifndef WITS_CORE_OPTIONS_SPEC_H_
#define WITS_CORE_OPTIONS_SPEC_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/expr/spec.h"
#include "wits/messages.h"

namespace wits {

inline constexpr Seconds kUsualRetry = 10;

struct ParamSpec {
  Word name;
  Value literal;
  ExprSpec is;  // Takes the place of `literal`.
};

// What behaviors and tactics share.
struct OptionSpec {
  Word name;
  Word job;  // Empty means the option's name.
  std::vector<ParamSpec> params;
  Word say;

  // At most one of the two.
  ExprSpec targets;  // An entity or a set.
  std::optional<SearchSpec> search;
  uint32_t max_targets = 64;
  Seconds retry = kUsualRetry;

  ExprSpec when;
  std::vector<ExprSpec> triggers;  // Only a tactic has any.
  ExprSpec until;
  float priority = 0;
  Duration min_time;
  std::optional<Duration> max_time;
  std::optional<Duration> cooldown;
  uint32_t claim = 0;  // Zero means no bound, here and for `limit`.
  uint32_t limit = 0;
  Word pool;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_SPEC_H_
