#include "core/options/seats.h"

#include <algorithm>
#include <cmath>

namespace wits {

void Seats::Reset(size_t subjects) {
  for (Quota& quota : std::span(quotas_).first(std::exchange(used_, 0))) {
    first_quota_[quota.subject] = kNoIndex;
    quota.bids.resize(0);  // Unlike clear(), this keeps the memory.
  }
  first_quota_.resize(subjects, kNoIndex);
  if (placed_.empty()) return;
  // So does this.
  first_in_cell_.erase(first_in_cell_.begin(), first_in_cell_.end());
  placed_.clear();
}

Seats::Cell Seats::CellOf(const Where& where, float shift) const {
  constexpr double kFarthest = 0x1p50;
  // Wide cells make most questions about one of them.
  const double width = widest_[where.pool] > 0 ? 8.0 * widest_[where.pool] : 1;
  Cell cell = {0, 0, 0, where.pool};
  for (size_t axis = 0; axis < 3; ++axis) {
    const double along = (double{where.at[axis]} + shift) / width + 0.5;
    cell[axis] = static_cast<int64_t>(
        std::floor(std::clamp(along, -kFarthest, kFarthest)));
  }
  return cell;
}

std::span<const Bid> Seats::TakenNear(const Where& where) {
  near_.clear();
  const Cell low = CellOf(where, -where.near);
  const Cell high = CellOf(where, where.near);
  Cell cell = low;
  for (cell[0] = low[0]; cell[0] <= high[0]; ++cell[0]) {
    for (cell[1] = low[1]; cell[1] <= high[1]; ++cell[1]) {
      for (cell[2] = low[2]; cell[2] <= high[2]; ++cell[2])
        AppendNear(where, cell);
    }
  }
  std::sort(near_.begin(), near_.end());
  return near_;
}

void Seats::AppendNear(const Where& where, const Cell& cell) {
  const auto first = first_in_cell_.find(cell);
  if (first == first_in_cell_.end()) return;
  size_t looks = 0;
  for (uint32_t i = first->second; i != kNoIndex;
       i = placed_[i].next, ++looks) {
    if (!placed_[i].freed && AreOnePlace(placed_[i].at, where.at, where.near))
      near_.push_back(placed_[i].bid);
  }
  work_.Spend(looks);
}

Seats::Seat Seats::Take(const Where& where, const Bid& bid) {
  if (where.is_place()) {
    const auto index = static_cast<uint32_t>(placed_.size());
    uint32_t& first =
        first_in_cell_.try_emplace(CellOf(where, 0), kNoIndex).first->second;
    placed_.push_back({where.at, bid, std::exchange(first, index)});
    return {index, /*is_place=*/true};
  }
  uint32_t index = FindQuota(where);
  if (index == kNoIndex) {
    if (used_ == quotas_.size()) quotas_.emplace_back();
    index = used_++;
    quotas_[index].subject = where.subject;
    quotas_[index].pool = where.pool;
    quotas_[index].next = std::exchange(first_quota_[where.subject], index);
  }
  auto& bids = quotas_[index].bids;
  bids.push_back(bid);
  if (bids.size() > 1) {
    Bid* const last = &bids.back();
    Bid* const place = std::upper_bound(bids.data(), last, bid);
    std::move_backward(place, last, last + 1);
    *place = bid;
  }
  return {index};
}

void Seats::Free(Seat seat, uint32_t bidder) {
  if (seat.list == kNoIndex) return;
  if (seat.is_place) {
    placed_[seat.list].freed = true;
    return;
  }
  auto& bids = quotas_[seat.list].bids;
  auto* bid = bids.end() - 1;  // The weakest is the one to go, as a rule.
  while (bid->bidder != bidder) --bid;
  bids.erase(bid);
}

}  // namespace wits
