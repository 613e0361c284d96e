#ifndef WITS_CORE_OPTIONS_CLAIMS_H_
#define WITS_CORE_OPTIONS_CLAIMS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/options/activities.h"
#include "core/options/proposals.h"
#include "core/options/weighing.h"

namespace wits {

// Settles claims and limits by deferred acceptance: each NPC asks for its
// proposals in turn, and a full place keeps its best bidders so far. So a
// holder that tries for something better frees its place only if it gets it.
class Claims {
 public:
  // The arguments must outlive this.
  Claims(const Activities& activities, const Roster& roster,
         Proposals& proposals);

  // Awards each NPC the best of its shared proposals that it wins, if any.
  // `record` may be null; otherwise its weighings learn which places were full.
  void Settle(ChoiceRecord* record);

 private:
  struct Bidder {
    Row row;
    const Proposal* asking;  // Null once it has none left.
    // Its others, in `ranked_`. They are listed only when one is refused.
    uint32_t next = kNoIndex;
    uint32_t end = 0;
  };
  struct Bid {
    // The stronger comes first.
    bool operator<(const Bid& other) const;

    EntityId id;
    float priority;
    float score;
    uint32_t bidder;
    bool holder;
  };
  // One target's claim, or one group's limit, in one pool.
  struct Place {
    uint32_t subject;  // Twice the row, or twice the group and one.
    PoolId pool;
    uint32_t next;          // Of the same subject, or kNoIndex.
    std::vector<Bid> bids;  // Sorted.
  };
  struct Request {
    uint32_t place;
    uint32_t room;
    Bid bid;
  };
  // For a limit, a claim or both.
  struct Requests {
    const Request* begin() const { return items.data(); }
    const Request* end() const { return items.data() + count; }

    std::array<Request, 2> items;
    size_t count = 0;
  };

  void ListBidders();
  void MoveOn(Bidder& bidder);
  Requests RequestsOf(uint32_t bidder) {
    return RequestsOf(bidders_[bidder].row, *bidders_[bidder].asking, bidder);
  }
  Requests RequestsOf(Row row, const Proposal& proposal, uint32_t bidder);
  bool IsRefused(const Request& request) const {
    const std::vector<Bid>& bids = places_[request.place].bids;
    return bids.size() == request.room && bids.back() < request.bid;
  }
  uint32_t FindPlace(uint32_t subject, PoolId pool);
  bool TrySeat(uint32_t bidder);
  void Unseat(uint32_t bidder);
  void NoteRefusal(Row row, const Proposal& proposal);
  void NoteRefusal(Weighing& weighing);

  const Activities& activities_;
  const Roster& roster_;
  Proposals& proposals_;
  bool strongest_first_ = false;
  ChoiceRecord* record_ = nullptr;

  std::vector<Bidder> bidders_;
  std::vector<Bid> queue_;
  std::vector<const Proposal*> ranked_;
  std::vector<uint32_t> first_place_;  // By subject.
  std::vector<Place> places_;          // Those past `used_` keep their memory.
  uint32_t used_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CLAIMS_H_
