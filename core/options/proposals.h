#ifndef WITS_CORE_OPTIONS_PROPOSALS_H_
#define WITS_CORE_OPTIONS_PROPOSALS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/facts/roster.h"
#include "core/options/option.h"

namespace wits {

// An option that an NPC could run. It prefers one to another by the first of
// these that differs, and then by the lowest target id.
struct Proposal {
  enum class Standing : uint8_t {
    kBehavior,
    kTactic,
    kHeld,  // Running, and not to be replaced at its own priority.
  };

  float priority = -kHuge;
  Standing standing = Standing::kBehavior;
  float value =
      -kHuge;          // A behavior's score with momentum, or a tactic's draw.
  uint32_t place = 0;  // In its list; the lowest wins.
  float pick = 0;

  OptionId option = kNoIndex;
  Row target = kNobody;
  float score = 0;  // What the order reports.
};

// One tick's proposals. Only an NPC's best unshared one is kept, as nothing can
// take that away.
class Proposals {
 public:
  struct Shared {
    Row row;
    Proposal proposal;
  };

  Proposals(const OptionTable& options, const Roster& roster)
      : options_(options), roster_(roster) {}

  void Clear() {
    best_.assign(roster_.row_count(), {});
    shared_.clear();
  }

  void Offer(Row row, const Proposal& proposal) {
    if (!Prefers(proposal, best_[row])) return;
    if (options_[proposal.option].shared()) {
      shared_.push_back({row, proposal});
    } else {
      best_[row] = proposal;
    }
  }

  bool Prefers(const Proposal& a, const Proposal& b) const {
    if (b.option == kNoIndex) return true;
    if (a.priority != b.priority) return a.priority > b.priority;
    if (a.standing != b.standing) return a.standing > b.standing;
    if (a.value != b.value) return a.value > b.value;
    if (a.place != b.place) return a.place < b.place;
    if (a.pick != b.pick) return a.pick > b.pick;
    return roster_.id(a.target) < roster_.id(b.target);
  }

  // Its `option` is kNoIndex if there is none. Final once claims are settled.
  const Proposal& best(Row row) const { return best_[row]; }
  void Award(Row row, const Proposal& proposal) { best_[row] = proposal; }
  std::vector<Shared>& shared() { return shared_; }

 private:
  const OptionTable& options_;
  const Roster& roster_;
  std::vector<Proposal> best_;  // By row.
  std::vector<Shared> shared_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_PROPOSALS_H_
