#include "core/options/claims.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace wits {

bool Claims::Bid::operator<(const Bid& other) const {
  if (holder != other.holder) return holder;
  if (priority != other.priority) return priority > other.priority;
  return score != other.score ? score > other.score : id < other.id;
}

void Claims::Settle(Proposals& proposals) {
  if (proposals.shared().empty()) return;
  ListBidders(proposals);
  // Those who lose a seat join the end of the queue.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t turn = 0; turn < queue_.size(); ++turn) {
    const uint32_t index = queue_[turn].bidder;
    Bidder& bidder = bidders_[index];
    while (bidder.next < bidder.end && !TrySeat(index, proposals)) {
      ++bidder.next;
      RankNext(bidder, proposals);
    }
  }
  for (const Bidder& bidder : bidders_) {
    if (bidder.next == bidder.end) continue;
    proposals.Award(bidder.row, ranked_[bidder.next]->proposal);
  }
  seated_.erase(seated_.begin(), seated_.end());  // Keeps its capacity.
}

void Claims::ListBidders(Proposals& proposals) {
  std::vector<Proposals::Shared>& shared = proposals.shared();
  // A counting sort by row, which also drops those that could not win.
  ends_.assign(roster_.row_count() + 1, 0);
  for (Proposals::Shared& entry : shared) {
    if (proposals.Prefers(entry.proposal, proposals.best(entry.row))) {
      ++ends_[entry.row + 1];
    } else {
      entry.row = kNobody;
    }
  }
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  ranked_.resize(ends_.back());
  for (const Proposals::Shared& entry : shared) {
    if (entry.row != kNobody) ranked_[ends_[entry.row]++] = &entry;
  }

  bidders_.clear();
  queue_.clear();
  for (size_t first = 0; first < ranked_.size(); first = bidders_.back().end) {
    const Row row = ranked_[first]->row;
    bidders_.push_back({row, first, ends_[row]});
    RankNext(bidders_.back(), proposals);
    const Proposal& best = ranked_[first]->proposal;
    queue_.push_back({activities_[row].option == best.option, best.priority,
                      best.score, roster_.id(row),
                      static_cast<uint32_t>(bidders_.size() - 1)});
  }
  std::sort(queue_.begin(), queue_.end());
}

// Most get their first choice, so the others are sorted only when it is
// refused.
void Claims::RankNext(Bidder& bidder, const Proposals& proposals) {
  const auto rest =
      std::span(ranked_).subspan(bidder.next, bidder.end - bidder.next);
  if (rest.empty() || bidder.sorted) return;
  const auto prefers = [&](const auto* a, const auto* b) {
    return proposals.Prefers(a->proposal, b->proposal);
  };
  bidder.sorted = std::exchange(bidder.has_best, true);
  if (bidder.sorted) {
    std::ranges::sort(rest, prefers);
  } else {
    std::swap(rest.front(), *std::ranges::min_element(rest, prefers));
  }
}

Claims::Places Claims::PlacesFor(uint32_t bidder,
                                 const Proposal& proposal) const {
  const Row row = bidders_[bidder].row;
  const OptionTable& options = activities_.options();
  const Option& option = options[proposal.option];
  const Activity& activity = activities_[row];
  Bid bid{activity.running() && options[activity.option].pool == option.pool,
          proposal.priority, proposal.score, roster_.id(row), bidder};
  const uint64_t pool = uint64_t{option.pool} << 33;
  Places places;
  if (option.limit > 0 && roster_.group_of(row) != kNoIndex) {
    places.push_back(
        {pool | uint64_t{1} << 32 | roster_.group_of(row), option.limit, bid});
  }
  if (option.claim > 0) {
    bid.holder = bid.holder && activity.target == proposal.target;
    places.push_back({pool | proposal.target, option.claim, bid});
  }
  return places;
}

bool Claims::TrySeat(uint32_t bidder, const Proposals& proposals) {
  const Places places =
      PlacesFor(bidder, ranked_[bidders_[bidder].next]->proposal);
  for (const auto& [key, room, bid] : places) {
    const auto& bids = seated_[key];
    if (bids.size() == room && bids.back() < bid) return false;
  }
  for (const auto& [key, room, bid] : places) {
    if (seated_[key].size() == room) {
      const Bid weakest = seated_[key].back();
      Unseat(weakest.bidder);
      ++bidders_[weakest.bidder].next;
      RankNext(bidders_[weakest.bidder], proposals);
      queue_.push_back(weakest);
    }
    auto& bids = seated_[key];
    bids.insert(std::upper_bound(bids.begin(), bids.end(), bid), bid);
  }
  return true;
}

void Claims::Unseat(uint32_t bidder) {
  for (const Place& place :
       PlacesFor(bidder, ranked_[bidders_[bidder].next]->proposal)) {
    auto& bids = seated_[place.key];
    bids.erase(std::lower_bound(bids.begin(), bids.end(), place.bid));
  }
}

}  // namespace wits
