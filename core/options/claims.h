#ifndef WITS_CORE_OPTIONS_CLAIMS_H_
#define WITS_CORE_OPTIONS_CLAIMS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/options/activities.h"
#include "core/options/proposals.h"
#include "core/options/seats.h"
#include "core/options/weighing.h"

namespace wits {

// Settles claims and limits by deferred acceptance: each NPC asks for its
// proposals in turn, and a full quota keeps its best bidders so far. So a
// holder that tries for something better frees its seat only if it gets it.
//
// One that asks for a new joint action waits as a *leader*, until the caller
// has pinned it with its partners or turned it down.
class Claims {
 public:
  // The arguments must outlive this.
  Claims(const Activities& activities, Batch& batch, Proposals& proposals);

  // Starts on this tick's proposals. `record` may be null; otherwise its
  // weighings learn which quotas were full.
  void Begin(ChoiceRecord* record);
  // For an NPC that has proposed anew.
  void Reenter(Row row);
  // Goes on until all have seats or wait. Returns the strongest of the waiting
  // leaders, who must be dealt with before the next call; or else nobody.
  Row Settle();
  // What the NPC would get as things stand.
  const Proposal& ChoiceOf(Row row) const;
  // Awards each NPC its choice.
  void Finish();

  void TurnDown(Row leader);
  // Sets seats aside, unless stronger bids fill them, until one of the next
  // two.
  bool Reserve(Row row, const Proposal& proposal);
  void CancelReservations();
  // Each that has one gives up whatever else it had, and keeps this choice.
  void PinReservations();
  bool IsPinned(Row row) const {
    return row < bidder_of_.size() && bidder_of_[row] != kNoIndex &&
           bidders_[bidder_of_[row]].pinned;
  }

  size_t bytes() const { return ranked_.capacity() * sizeof(uint32_t); }

 private:
  struct Bidder {
    Row row;
    uint32_t asking;  // A shared proposal; kNoIndex once it has none left.
    // Its others, in `ranked_`. They are listed only when one is refused.
    uint32_t next = kNoIndex;
    uint32_t end = 0;
    std::array<Seats::Seat, 2> seats{};
    uint32_t limit = 0;  // As it came out for this NPC.
    bool pinned = false;
  };
  struct Request {
    Seats::Where where;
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
  struct Reservation {
    uint32_t bidder;
    Proposal proposal;
    Requests requests;
  };

  void Enter(Row row);
  void Withdraw(Row row);
  void Ask(uint32_t index);
  void MoveOn(Bidder& bidder);
  Requests RequestsOf(Row row, const Proposal& proposal, uint32_t bidder);
  bool IsRefused(const Request& request);
  bool TrySeat(uint32_t bidder);
  void Unseat(uint32_t bidder);
  void Evict(const Request& request);
  void NoteRefusal(Row row, const Proposal& proposal);
  void NoteRefusal(Weighing& weighing);

  const Activities& activities_;
  Batch& batch_;
  const Roster& roster_;
  Proposals& proposals_;
  bool strongest_first_ = false;
  bool limits_vary_ = false;
  bool has_roles_ = false;

  // The rest is about one tick.
  ChoiceRecord* record_ = nullptr;
  Seats seats_;
  std::vector<Bidder> bidders_;
  std::vector<uint32_t> bidder_of_;  // By row, if any option has roles.
  std::vector<Bid> queue_;
  std::vector<Bid> leaders_;  // A heap.
  std::vector<uint32_t> ranked_;
  std::vector<Reservation> reservations_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_CLAIMS_H_
