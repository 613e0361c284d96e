#ifndef WITS_CORE_OPTIONS_PROPOSALS_H_
#define WITS_CORE_OPTIONS_PROPOSALS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/expr/batch.h"
#include "core/facts/roster.h"
#include "core/options/option.h"

namespace wits {

// An option that an NPC could run.
struct Proposal {
  enum class Standing : uint16_t {
    kBehavior,
    kTactic,
    kHeld,  // Running, and not to be replaced at its own priority.
  };

  float priority = -kHuge;
  Standing standing = Standing::kBehavior;
  // Of a target that has failed, within its option; the lowest wins.
  uint16_t setback = 0;
  // A behavior's score with momentum, or a tactic's draw.
  float value = -kHuge;
  uint32_t place = 0;  // In its list; the lowest wins.
  float pick = 0;

  OptionId option = kNoIndex;
  Target target = kNobody;
  float score = 0;  // What the order reports.
};

// What an NPC prefers one proposal to another by: the first of these to differ.
enum class Ground : uint8_t {
  kPriority,
  kStanding,
  kValue,
  kPlace,
  kSetback,
  kPick,
  kTargetId,  // Or a place's point.
};

// One tick's proposals. Only an NPC's best unshared one is kept, as nothing can
// take that away.
class Proposals {
 public:
  // One of an option that is contested.
  struct Shared {
    Proposal proposal;
    uint32_t earlier;  // The same NPC's, or kNoIndex.
  };

  // What `scene` refers to must outlive this.
  explicit Proposals(const Scene& scene)
      : roster_(scene.facts.roster()),
        places_(scene.places),
        work_(scene.sets.work()) {}

  void BeginTick() {
    for (const Row row : sharers_) last_shared_[row] = kNoIndex;
    sharers_.clear();
    shared_.clear();
    best_.resize(roster_.row_count());
    last_shared_.resize(roster_.row_count(), kNoIndex);
  }

  // In each tick an NPC starts with one of these two.
  void Open(Row row) { best_[row] = {}; }
  // Before one starts again within a tick.
  void Withdraw(Row row) { last_shared_[row] = kNoIndex; }
  // It goes on with what it is running, unless a higher priority is offered.
  void Hold(Row row, OptionId id, const Option& option, Target target,
            float priority) {
    best_[row] = {.priority = priority,
                  .standing = Proposal::Standing::kHeld,
                  .option = id,
                  .target = target};
    if (!option.shared) return;
    AddShared(row, best_[row]);
    best_[row].option = kNoIndex;  // Until it has won its place again.
    best_[row].target = kNobody;
  }

  // False if nothing of that priority could win.
  bool IsOpenTo(Row row, float priority) const {
    const Proposal& best = best_[row];
    const bool held = best.standing == Proposal::Standing::kHeld;
    return (int{best.priority < priority} |
            (int{best.priority == priority} & int{!held})) != 0;
  }

  // `option` is the proposal's.
  void Offer(Row row, const Option& option, const Proposal& proposal) {
    if (!Prefers(proposal, best_[row])) return;
    if (option.contested) {
      AddShared(row, proposal);
    } else {
      best_[row] = proposal;
    }
  }

  // Whether the NPC prefers `a` to `b`, and by what.
  std::pair<bool, Ground> Compare(const Proposal& a, const Proposal& b) const {
    if (a.priority != b.priority)
      return {a.priority > b.priority, Ground::kPriority};
    if (a.standing != b.standing)
      return {a.standing > b.standing, Ground::kStanding};
    if (a.value != b.value) return {a.value > b.value, Ground::kValue};
    if (a.place != b.place) return {a.place < b.place, Ground::kPlace};
    if (a.setback != b.setback)
      return {a.setback < b.setback, Ground::kSetback};
    if (a.pick != b.pick) return {a.pick > b.pick, Ground::kPick};
    return {places_.KeyOf(a.target, roster_) < places_.KeyOf(b.target, roster_),
            Ground::kTargetId};
  }
  bool Prefers(const Proposal& a, const Proposal& b) const {
    return b.option == kNoIndex || Compare(a, b).first;
  }

  // Of an NPC that has started this tick. Its `option` is kNoIndex if there is
  // none. Final once claims are settled.
  const Proposal& best(Row row) const { return best_[row]; }
  void Award(Row row, const Proposal& proposal) { best_[row] = proposal; }

  // The NPCs that have shared proposals.
  std::span<const Row> sharers() const { return sharers_; }
  const Proposal& shared(uint32_t index) const {
    return shared_[index].proposal;
  }
  // Calls `use(index)` for each.
  template <typename Use>
  void ForEachShared(Row row, Use use) const {
    for (uint32_t i = last_shared_[row]; i != kNoIndex;
         i = shared_[i].earlier) {
      use(i);
    }
  }

  size_t bytes() const { return shared_.capacity() * sizeof(Shared); }

 private:
  void AddShared(Row row, const Proposal& proposal) {
    if (!work_.MakeRoom(shared_)) return;
    const uint32_t earlier =
        std::exchange(last_shared_[row], static_cast<uint32_t>(shared_.size()));
    if (earlier == kNoIndex) sharers_.push_back(row);
    // Field by field, so that a new proposal need not pass through the stack.
    Shared& added = shared_.emplace_back();
    added.proposal = proposal;
    added.earlier = earlier;
  }

  const Roster& roster_;
  const Places& places_;
  Work& work_;
  std::vector<Proposal> best_;         // By row.
  std::vector<uint32_t> last_shared_;  // By row.
  std::vector<Shared> shared_;
  std::vector<Row> sharers_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_PROPOSALS_H_
