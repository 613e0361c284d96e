#include "core/options/claims.h"

#include <algorithm>
#include <span>
#include <utility>

namespace wits {

bool Claims::Bid::operator<(const Bid& other) const {
  if (holder != other.holder) return holder;
  if (priority != other.priority) return priority > other.priority;
  return score != other.score ? score > other.score : id < other.id;
}

Claims::Claims(const Activities& activities, const Roster& roster,
               Proposals& proposals)
    : activities_(activities), roster_(roster), proposals_(proposals) {
  // While each proposal needs one place, every order of asking has the same
  // outcome. A large place still fills faster from its strongest bid down.
  constexpr uint32_t kLargePlace = 16;
  for (OptionId id = 0; id < activities.options().size(); ++id) {
    const Option& option = activities.options()[id];
    strongest_first_ |= (option.claim > 0 && option.limit > 0) ||
                        std::max(option.claim, option.limit) > kLargePlace;
  }
}

void Claims::Settle(ChoiceRecord* record) {
  if (proposals_.sharers().empty()) return;
  record_ = record;
  const size_t subjects =
      2 * std::max<size_t>(roster_.row_count(), roster_.groups().size());
  first_place_.resize(subjects, kNoIndex);
  ListBidders();
  // Those who lose a seat join the end of the queue.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t turn = 0; turn < queue_.size(); ++turn) {
    const uint32_t index = queue_[turn].bidder;
    Bidder& bidder = bidders_[index];
    while (bidder.asking != nullptr && !TrySeat(index)) {
      NoteRefusal(bidder.row, *bidder.asking);
      MoveOn(bidder);
    }
  }
  for (const Bidder& bidder : bidders_) {
    if (bidder.asking != nullptr) proposals_.Award(bidder.row, *bidder.asking);
  }
  // Again, with those who hold the places in the end.
  if (record != nullptr) {
    for (Weighing& weighing : record->weighings) NoteRefusal(weighing);
  }
  for (Place& place : std::span(places_).first(std::exchange(used_, 0))) {
    first_place_[place.subject] = kNoIndex;
    place.bids.clear();
  }
}

void Claims::ListBidders() {
  bidders_.clear();
  queue_.clear();
  ranked_.clear();
  for (const Row row : proposals_.sharers()) {
    const Proposal* best = &proposals_.best(row);
    proposals_.ForEachShared(row, [&](const Proposal& proposal) {
      if (proposals_.Prefers(proposal, *best)) best = &proposal;
    });
    if (best == &proposals_.best(row)) continue;
    queue_.push_back({roster_.id(row), best->priority, best->score,
                      static_cast<uint32_t>(bidders_.size()),
                      activities_[row].option == best->option});
    bidders_.push_back({row, best});
  }
  if (strongest_first_) std::sort(queue_.begin(), queue_.end());
}

void Claims::MoveOn(Bidder& bidder) {
  if (bidder.next == kNoIndex) {
    bidder.next = static_cast<uint32_t>(ranked_.size());
    proposals_.ForEachShared(bidder.row, [&](const Proposal& proposal) {
      if (&proposal != bidder.asking &&
          proposals_.Prefers(proposal, proposals_.best(bidder.row))) {
        ranked_.push_back(&proposal);
      }
    });
    bidder.end = static_cast<uint32_t>(ranked_.size());
    std::sort(ranked_.begin() + bidder.next, ranked_.end(),
              [&](const Proposal* a, const Proposal* b) {
                return proposals_.Prefers(*a, *b);
              });
  }
  bidder.asking = bidder.next < bidder.end ? ranked_[bidder.next++] : nullptr;
}

uint32_t Claims::FindPlace(uint32_t subject, PoolId pool) {
  for (uint32_t i = first_place_[subject]; i != kNoIndex; i = places_[i].next) {
    if (places_[i].pool == pool) return i;
  }
  if (used_ == places_.size()) places_.emplace_back();
  Place& place = places_[used_];
  place.subject = subject;
  place.pool = pool;
  place.next = std::exchange(first_place_[subject], used_);
  return used_++;
}

Claims::Requests Claims::RequestsOf(Row row, const Proposal& proposal,
                                    uint32_t bidder) {
  const OptionTable& options = activities_.options();
  const Option& option = options[proposal.option];
  const Activity& activity = activities_[row];
  Bid bid{roster_.id(row), proposal.priority, proposal.score, bidder,
          activity.running() && options[activity.option].pool == option.pool};
  Requests requests;
  if (option.limit > 0 && roster_.group_of(row) != kNoIndex) {
    requests.items[requests.count++] = {
        FindPlace(2 * roster_.group_of(row) + 1, option.pool), option.limit,
        bid};
  }
  if (option.claim > 0) {
    bid.holder = bid.holder && activity.target == proposal.target;
    requests.items[requests.count++] = {
        FindPlace(2 * proposal.target, option.pool), option.claim, bid};
  }
  return requests;
}

bool Claims::TrySeat(uint32_t bidder) {
  const Requests requests = RequestsOf(bidder);
  for (const Request& request : requests) {
    if (IsRefused(request)) return false;
  }
  for (const auto& [place, room, bid] : requests) {
    std::vector<Bid>& bids = places_[place].bids;
    const bool full = bids.size() == room;
    const Bid weakest = full ? bids.back() : Bid();
    if (full) Unseat(weakest.bidder);
    bids.insert(std::upper_bound(bids.begin(), bids.end(), bid), bid);
    if (!full) continue;
    Bidder& loser = bidders_[weakest.bidder];
    NoteRefusal(loser.row, *loser.asking);
    MoveOn(loser);
    queue_.push_back(weakest);
  }
  return true;
}

void Claims::Unseat(uint32_t bidder) {
  for (const auto& [place, room, bid] : RequestsOf(bidder)) {
    std::vector<Bid>& bids = places_[place].bids;
    bids.erase(std::lower_bound(bids.begin(), bids.end(), bid));
  }
}

void Claims::NoteRefusal(Row row, const Proposal& proposal) {
  if (record_ == nullptr || row != record_->row) return;
  for (Weighing& weighing : record_->weighings) {
    if (weighing.proposal.option == proposal.option &&
        weighing.proposal.target == proposal.target) {
      NoteRefusal(weighing);
    }
  }
}

void Claims::NoteRefusal(Weighing& weighing) {
  if (weighing.fate < Weighing::Fate::kOffered) return;
  for (const Request& request :
       RequestsOf(weighing.row, weighing.proposal, kNoIndex)) {
    const Place& place = places_[request.place];
    if (!IsRefused(request) ||
        std::ranges::count(place.bids, request.bid.id, &Bid::id) > 0) {
      continue;
    }
    weighing.fate = place.subject % 2 == 0 ? Weighing::Fate::kClaimFull
                                           : Weighing::Fate::kLimitFull;
    weighing.holders.clear();
    for (const Bid& bid : place.bids) weighing.holders.push_back(bid.id);
    std::ranges::sort(weighing.holders);
    return;
  }
}

}  // namespace wits
