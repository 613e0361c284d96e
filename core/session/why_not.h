#ifndef WITS_CORE_SESSION_WHY_NOT_H_
#define WITS_CORE_SESSION_WHY_NOT_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/explain/explanation.h"
#include "core/facts/limits.h"
#include "core/facts/tick.h"

namespace wits {

class Pack;

// One tick, with all that is needed to run it again, on any thread.
struct SavedTick {
  std::shared_ptr<const Pack> pack;
  std::string checkpoint;          // From just before the tick.
  std::vector<std::string> names;  // The stream's until then, if it is packed.
  Tick tick;
  Limits limits;
  // In place of a session and its tick: the facts of a supposition.
  std::optional<std::vector<NamedValue>> supposed;
  std::string language;
};

// An option and a rule may share a name. It means the option, unless it is
// spelt just as the rule is and the option is not.
bool NamesOption(const Pack& pack, std::string_view name);

// Says what kept the option or rule `inquiry.about` out, and looks for a change
// that lets it win by running the tick again, a bounded number of times.
// NotFound, with the nearest name, if the pack has no such thing or the entity
// is absent.
absl::StatusOr<WhyNot> ExplainWhyNot(const SavedTick& saved,
                                     const Inquiry& inquiry);

// Runs the tick again to explain it, with the above if `inquiry.about` is set.
absl::StatusOr<Account> Explain(const SavedTick& saved, const Inquiry& inquiry);

}  // namespace wits

#endif  // WITS_CORE_SESSION_WHY_NOT_H_
