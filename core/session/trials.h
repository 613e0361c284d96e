#ifndef WITS_CORE_SESSION_TRIALS_H_
#define WITS_CORE_SESSION_TRIALS_H_

#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/explain/explanation.h"
#include "core/session/why_not.h"

// Runs one tick again, as it was or with a fact changed.
namespace wits {

// Decides `tick` in place of the saved one.
absl::StatusOr<Explanation> Replay(const SavedTick& saved, const Tick& tick,
                                   const Inquiry& inquiry);

// How an option or a rule came out.
struct Standing {
  bool chosen = false;
  std::optional<float> share;  // If it took part in the draw that decided.
};
Standing StandingOf(const Explanation& explanation, const Pack& pack,
                    std::string_view name);

// Sets `change`, `was` and `share`, if a bounded number of trials finds a value
// of one lever with which `inquiry.about` wins or takes part in the draw.
void FindSmallestChange(const SavedTick& saved, const Inquiry& inquiry,
                        std::span<const Explanation::Lever> levers,
                        WhyNot& result);

}  // namespace wits

#endif  // WITS_CORE_SESSION_TRIALS_H_
