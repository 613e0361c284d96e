#include "core/options/claims.h"

#include <algorithm>
#include <tuple>

namespace wits {

bool Claims::Bid::operator<(const Bid& other) const {
  return std::tie(other.holder, other.priority, other.score, id) <
         std::tie(holder, priority, score, other.id);
}

void Claims::Settle(Proposals& proposals) {
  const std::vector<Proposals::Shared>& shared = proposals.shared();
  if (shared.empty()) return;
  ListBidders(proposals);
  // Those who lose a seat join the end of the queue.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t turn = 0; turn < queue_.size(); ++turn) {
    const uint32_t index = queue_[turn].bidder;
    Bidder& bidder = bidders_[index];
    while (bidder.next < bidder.end && !TrySeat(index, shared)) ++bidder.next;
  }
  for (const auto& [row, next, end] : bidders_) {
    if (next < end) proposals.Award(row, shared[next].proposal);
  }
  seated_.erase(seated_.begin(), seated_.end());  // Keeps its capacity.
}

void Claims::ListBidders(Proposals& proposals) {
  std::vector<Proposals::Shared>& shared = proposals.shared();
  std::erase_if(shared, [&](const Proposals::Shared& entry) {
    return !proposals.Prefers(entry.proposal, proposals.best(entry.row));
  });
  std::ranges::sort(shared, [&](const auto& a, const auto& b) {
    return a.row != b.row ? a.row < b.row
                          : proposals.Prefers(a.proposal, b.proposal);
  });
  bidders_.clear();
  queue_.clear();
  for (size_t i = 0; i < shared.size(); ++i) {
    const auto& [row, proposal] = shared[i];
    if (bidders_.empty() || bidders_.back().row != row) {
      queue_.push_back({activities_[row].option == proposal.option,
                        proposal.priority, proposal.score, roster_.id(row),
                        static_cast<uint32_t>(bidders_.size())});
      bidders_.push_back({row, i, i});
    }
    ++bidders_.back().end;
  }
  std::sort(queue_.begin(), queue_.end());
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

bool Claims::TrySeat(uint32_t bidder,
                     const std::vector<Proposals::Shared>& shared) {
  const Places places =
      PlacesFor(bidder, shared[bidders_[bidder].next].proposal);
  for (const auto& [key, room, bid] : places) {
    const auto& bids = seated_[key];
    if (bids.size() == room && bids.back() < bid) return false;
  }
  for (const auto& [key, room, bid] : places) {
    if (seated_[key].size() == room) {
      const Bid weakest = seated_[key].back();
      Unseat(weakest.bidder, shared);
      ++bidders_[weakest.bidder].next;
      queue_.push_back(weakest);
    }
    auto& bids = seated_[key];
    bids.insert(std::upper_bound(bids.begin(), bids.end(), bid), bid);
  }
  return true;
}

void Claims::Unseat(uint32_t bidder,
                    const std::vector<Proposals::Shared>& shared) {
  for (const Place& place :
       PlacesFor(bidder, shared[bidders_[bidder].next].proposal)) {
    auto& bids = seated_[place.key];
    bids.erase(std::lower_bound(bids.begin(), bids.end(), place.bid));
  }
}

}  // namespace wits
