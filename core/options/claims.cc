#include "core/options/claims.h"

#include <algorithm>

namespace wits {
namespace {

constexpr auto kWeaker = [](const Bid& a, const Bid& b) { return b < a; };

std::vector<float> WidestByPool(const OptionTable& options) {
  std::vector<float> widest(options.pools().size());
  for (OptionId id = 0; id < options.size(); ++id) {
    float& near = widest[options[id].pool];
    if (options[id].targets) near = std::max(near, options[id].targets->near);
  }
  return widest;
}

bool IsLimit(const Seats::Where& where) {
  return !where.is_place() && where.subject % 2 == 1;
}

}  // namespace

Claims::Claims(const Activities& activities, Batch& batch, Proposals& proposals)
    : activities_(activities),
      batch_(batch),
      roster_(batch.scene().facts.roster()),
      proposals_(proposals),
      seats_(WidestByPool(activities.options()), batch.scene().sets.work()) {
  // While each proposal needs one seat of a fixed quota, every order of asking
  // has the same outcome. A large one still fills faster from the top down.
  constexpr uint32_t kLargeQuota = 16;
  for (OptionId id = 0; id < activities.options().size(); ++id) {
    const Option& option = activities.options()[id];
    const double limit = option.limit ? option.limit->fixed : 0;
    const bool claims_places =
        option.claim > 0 &&
        (!option.targets || option.targets->aim.place != kNoIndex);
    has_roles_ |= !option.roles.empty();
    limits_vary_ |= option.limit && option.limit->varies();
    strongest_first_ |= (option.claim > 0 && option.limit) || claims_places ||
                        std::max<double>(option.claim, limit) > kLargeQuota;
  }
  strongest_first_ |= has_roles_ || limits_vary_;
}

void Claims::Begin(ChoiceRecord* record) {
  record_ = record;
  seats_.Reset(2 *
               std::max<size_t>(roster_.row_count(), roster_.groups().size()));
  if (has_roles_) bidder_of_.assign(roster_.row_count(), kNoIndex);
  bidders_.clear();
  ranked_.clear();
  // They are far apart in memory, so each is sent for a few turns ahead.
  constexpr size_t kAhead = 8;
  const std::span<const Row> sharers = proposals_.sharers();
  for (size_t i = 0; i < sharers.size(); ++i) {
    const Row later = sharers[std::min(i + kAhead, sharers.size() - 1)];
    __builtin_prefetch(&proposals_.best(later).option);
    __builtin_prefetch(&activities_[later]);
    Enter(sharers[i]);
  }
  if (strongest_first_) std::sort(queue_.begin(), queue_.end());
}

inline void Claims::Enter(Row row) {
  const Proposal* best = &proposals_.best(row);
  uint32_t asking = kNoIndex;
  proposals_.ForEachShared(row, [&](uint32_t index) {
    if (!proposals_.Prefers(proposals_.shared(index), *best)) return;
    best = &proposals_.shared(index);
    asking = index;
  });
  if (asking == kNoIndex) return;
  const auto bidder = static_cast<uint32_t>(bidders_.size());
  queue_.push_back({roster_.id(row), best->priority, best->score, bidder,
                    activities_[row].option == best->option
                        ? Bid::Tenure::kHeld
                        : Bid::Tenure::kNew});
  bidders_.push_back({row, asking});
  if (has_roles_) bidder_of_[row] = bidder;
}

void Claims::Withdraw(Row row) {
  const uint32_t bidder = std::exchange(bidder_of_[row], kNoIndex);
  if (bidder == kNoIndex) return;
  Unseat(bidder);
  bidders_[bidder].asking = kNoIndex;
}

void Claims::Reenter(Row row) {
  Withdraw(row);
  Enter(row);
}

Row Claims::Settle() {
  Work& work = batch_.scene().sets.work();
  // Those who lose a seat join the end of the queue.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t turn = 0; turn < queue_.size() && work.Spend(1); ++turn)
    Ask(queue_[turn].bidder);
  queue_.clear();
  while (!leaders_.empty()) {
    std::ranges::pop_heap(leaders_, kWeaker);
    const Bidder& leader = bidders_[leaders_.back().bidder];
    leaders_.pop_back();
    // It may have become another's partner while it waited.
    if (leader.asking != kNoIndex && work.Spend(1)) return leader.row;
  }
  return kNobody;
}

inline void Claims::Ask(uint32_t index) {
  Bidder& bidder = bidders_[index];
  while (bidder.asking != kNoIndex) {
    const Proposal& proposal = proposals_.shared(bidder.asking);
    if (has_roles_ && proposal.standing != Proposal::Standing::kHeld &&
        !activities_.options()[proposal.option].roles.empty()) {
      leaders_.push_back({roster_.id(bidder.row), proposal.priority,
                          proposal.score, index, Bid::Tenure::kNew});
      std::ranges::push_heap(leaders_, kWeaker);
      return;
    }
    if (TrySeat(index)) return;
    NoteRefusal(bidder.row, proposal);
    MoveOn(bidder);
  }
}

const Proposal& Claims::ChoiceOf(Row row) const {
  const uint32_t bidder = bidder_of_[row];
  if (bidder == kNoIndex || bidders_[bidder].asking == kNoIndex)
    return proposals_.best(row);
  return proposals_.shared(bidders_[bidder].asking);
}

void Claims::Finish() {
  for (const Bidder& bidder : bidders_) {
    if (bidder.asking != kNoIndex)
      proposals_.Award(bidder.row, proposals_.shared(bidder.asking));
  }
  // Again, with those who hold the seats in the end.
  if (record_ != nullptr) {
    for (Weighing& weighing : record_->weighings) NoteRefusal(weighing);
  }
}

void Claims::MoveOn(Bidder& bidder) {
  if (bidder.next == kNoIndex) {
    bidder.next = static_cast<uint32_t>(ranked_.size());
    proposals_.ForEachShared(bidder.row, [&](uint32_t index) {
      if (index != bidder.asking &&
          proposals_.Prefers(proposals_.shared(index),
                             proposals_.best(bidder.row))) {
        ranked_.push_back(index);
      }
    });
    bidder.end = static_cast<uint32_t>(ranked_.size());
    std::sort(ranked_.begin() + bidder.next, ranked_.end(),
              [&](uint32_t a, uint32_t b) {
                return proposals_.Prefers(proposals_.shared(a),
                                          proposals_.shared(b));
              });
  }
  bidder.asking = bidder.next < bidder.end ? ranked_[bidder.next++] : kNoIndex;
}

inline Claims::Requests Claims::RequestsOf(Row row, const Proposal& proposal,
                                           uint32_t bidder) {
  const OptionTable& options = activities_.options();
  const Option& option = options[proposal.option];
  const Activity& activity = activities_[row];
  const bool holds =
      activity.running() && options[activity.option].pool == option.pool;
  Bid bid{roster_.id(row), proposal.priority, proposal.score, bidder,
          holds ? Bid::Tenure::kHeld : Bid::Tenure::kNew};
  Requests requests;
  if (option.limit) {
    const auto room = static_cast<uint32_t>(
        std::min<double>(batch_.Measure(*option.limit, row), UINT32_MAX));
    const GroupId group = roster_.group_of(row);
    // Without a group it is a group of one, which only a limit of 0 stops.
    if (group != kNoIndex || room == 0)
      requests.items[requests.count++] = {
          {option.pool, group == kNoIndex ? 1 : 2 * group + 1}, room, bid};
  }
  if (option.claim > 0 && proposal.target != kNobody) {
    if (activity.target != proposal.target) bid.tenure = Bid::Tenure::kNew;
    Seats::Where where{option.pool, 2 * proposal.target};
    if (Places::IsPlace(proposal.target))
      where = {option.pool, kNoIndex, batch_.scene().places[proposal.target].at,
               option.targets ? option.targets->near : 0};
    requests.items[requests.count++] = {where, option.claim, bid};
  }
  return requests;
}

// Its own bid for something else, in the same quota, does not stand in its way.
inline bool Claims::IsRefused(const Request& request) {
  const std::span<const Bid> bids = seats_.TakenAt(request.where);
  if (bids.size() < request.room) return false;
  if (request.room == 0) return true;
  if (!(bids[request.room - 1] < request.bid)) return false;
  if (!has_roles_ || std::ranges::count(bids.first(request.room),
                                        request.bid.id, &Bid::id) == 0)
    return true;
  return bids.size() > request.room && bids[request.room] < request.bid;
}

inline bool Claims::TrySeat(uint32_t bidder) {
  const Requests requests = RequestsOf(
      bidders_[bidder].row, proposals_.shared(bidders_[bidder].asking), bidder);
  for (const Request& request : requests) {
    if (IsRefused(request)) return false;
  }
  for (size_t i = 0; i < requests.count; ++i) {
    const Request& request = requests.items[i];
    if (IsLimit(request.where)) bidders_[bidder].limit = request.room;
    bidders_[bidder].seats[i] = seats_.Take(request.where, request.bid);
    Evict(request);
  }
  return true;
}

void Claims::Unseat(uint32_t bidder) {
  for (Seats::Seat& seat : bidders_[bidder].seats)
    seats_.Free(std::exchange(seat, {}), bidder);
}

// Of a limit that varies, each bidder must be within its own.
inline void Claims::Evict(const Request& request) {
  while (true) {
    const std::span<const Bid> bids = seats_.TakenAt(request.where);
    size_t over = request.room;
    if (limits_vary_ && IsLimit(request.where)) {
      over = 0;
      while (over < bids.size() && (over < bidders_[bids[over].bidder].limit ||
                                    bids[over].tenure == Bid::Tenure::kPinned))
        ++over;
    }
    if (over >= bids.size() || bids[over].tenure == Bid::Tenure::kPinned)
      return;
    const Bid weakest = bids[over];
    Bidder& loser = bidders_[weakest.bidder];
    Unseat(weakest.bidder);
    NoteRefusal(loser.row, proposals_.shared(loser.asking));
    MoveOn(loser);
    queue_.push_back(weakest);
  }
}

void Claims::TurnDown(Row leader) {
  const uint32_t bidder = bidder_of_[leader];
  MoveOn(bidders_[bidder]);
  queue_.push_back({.bidder = bidder});
}

bool Claims::Reserve(Row row, const Proposal& proposal) {
  const auto bidder = static_cast<uint32_t>(bidders_.size());
  Requests requests = RequestsOf(row, proposal, bidder);
  if (std::ranges::any_of(
          requests, [&](const Request& each) { return IsRefused(each); })) {
    NoteRefusal(row, proposal);
    return false;
  }
  bidders_.push_back({.row = row, .asking = kNoIndex, .pinned = true});
  for (size_t i = 0; i < requests.count; ++i) {
    requests.items[i].bid.tenure = Bid::Tenure::kPinned;
    bidders_[bidder].seats[i] =
        seats_.Take(requests.items[i].where, requests.items[i].bid);
  }
  reservations_.push_back({bidder, proposal, requests});
  return true;
}

void Claims::CancelReservations() {
  for (const Reservation& reservation : reservations_)
    Unseat(reservation.bidder);
  bidders_.resize(bidders_.size() - reservations_.size());
  reservations_.clear();
}

void Claims::PinReservations() {
  for (const auto& [bidder, proposal, requests] : reservations_) {
    const Row row = bidders_[bidder].row;
    Withdraw(row);
    bidder_of_[row] = bidder;
    proposals_.Award(row, proposal);
  }
  for (const Reservation& reservation : reservations_) {
    for (const Request& request : reservation.requests) Evict(request);
  }
  reservations_.clear();
}

void Claims::NoteRefusal(Row row, const Proposal& proposal) {
  if (Weighing* const weighing = FindWeighing(record_, row, proposal))
    NoteRefusal(*weighing);
}

void Claims::NoteRefusal(Weighing& weighing) {
  if (weighing.fate < Weighing::Fate::kOffered) return;
  for (const Request& request :
       RequestsOf(weighing.row, weighing.proposal, kNoIndex)) {
    if (!IsRefused(request)) continue;
    const std::span<const Bid> bids = request.room == 0
                                          ? std::span<const Bid>()
                                          : seats_.TakenAt(request.where);
    if (std::ranges::count(bids, request.bid.id, &Bid::id) > 0) continue;
    weighing.fate = IsLimit(request.where) ? Weighing::Fate::kLimitFull
                                           : Weighing::Fate::kClaimFull;
    weighing.room = request.room;
    weighing.holders.clear();
    for (const Bid& bid : bids) weighing.holders.push_back(bid.id);
    std::ranges::sort(weighing.holders);
    return;
  }
}

}  // namespace wits
