#ifndef WITS_CORE_OPTIONS_CLAIMS_H_
#define WITS_CORE_OPTIONS_CLAIMS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

#include "core/options/activities.h"
#include "core/options/proposals.h"

namespace wits {

// Settles claims and limits by deferred acceptance: each NPC asks for its
// proposals in turn, and a full place keeps its best bidders so far. So a
// holder that tries for something better frees its place only if it gets it.
class Claims {
 public:
  // The arguments must outlive this.
  Claims(const Activities& activities, const Roster& roster)
      : activities_(activities), roster_(roster) {}

  // Awards each NPC the best of its shared proposals that it wins, if any.
  void Settle(Proposals& proposals);

 private:
  struct Bidder {
    Row row;
    size_t next;  // Its current proposal, in `ranked_`.
    size_t end;
    bool has_best = false;
    bool sorted = false;
  };
  struct Bid {
    // The stronger comes first.
    bool operator<(const Bid& other) const;

    bool holder;
    float priority;
    float score;
    EntityId id;
    uint32_t bidder;
  };
  // One target's claim, or one group's limit, in one pool.
  struct Place {
    uint64_t key;
    uint32_t room;
    Bid bid;
  };
  using Places = absl::InlinedVector<Place, 2>;

  void ListBidders(Proposals& proposals);
  Places PlacesFor(uint32_t bidder, const Proposal& proposal) const;
  // Brings the best of a bidder's remaining proposals to its `next`.
  void RankNext(Bidder& bidder, const Proposals& proposals);
  bool TrySeat(uint32_t bidder, const Proposals& proposals);
  void Unseat(uint32_t bidder);

  const Activities& activities_;
  const Roster& roster_;
  std::vector<const Proposals::Shared*> ranked_;  // By row.
  std::vector<uint32_t> ends_;  // Of each row's part of those.
  std::vector<Bidder> bidders_;
  std::vector<Bid> queue_;
  absl::flat_hash_map<uint64_t, absl::InlinedVector<Bid, 1>>
      seated_;  // Sorted.
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CLAIMS_H_
