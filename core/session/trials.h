#ifndef WITS_CORE_SESSION_TRIALS_H_
#define WITS_CORE_SESSION_TRIALS_H_

#include <span>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/explain/explanation.h"
#include "core/session/why_not.h"

// Runs one tick again, as it was or with a fact changed.
namespace wits {

// Decides `tick` in place of the moment's own.
absl::StatusOr<Explanation> Replay(const Moment& moment, const Tick& tick,
                                   const Inquiry& inquiry);

// Whether the option or rule `name` was chosen.
bool Wins(const Explanation& explanation, const Pack& pack,
          std::string_view name);

// Sets `result.change` and `result.was`, if a bounded number of trials finds a
// value of one lever with which `inquiry.about` wins.
void FindSmallestChange(const Moment& moment, const Inquiry& inquiry,
                        std::span<const Explanation::Lever> levers,
                        WhyNot& result);

}  // namespace wits

#endif  // WITS_CORE_SESSION_TRIALS_H_
