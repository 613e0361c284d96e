#ifndef WITS_CORE_OPTIONS_SEATS_H_
#define WITS_CORE_OPTIONS_SEATS_H_

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

#include "core/facts/work.h"
#include "core/options/bid.h"
#include "core/options/targets.h"

namespace wits {

// The bids that have seats in one tick: in the quota of a target or a group, or
// on a place.
class Seats {
 public:
  // What seats are counted in: one quota, or all within reach of one place.
  struct Where {
    bool is_place() const { return subject == kNoIndex; }

    PoolId pool;
    uint32_t subject;  // Twice the row, or twice the group and one.
    Position at{};
    float near = 0;
  };
  // Names one that was taken.
  struct Seat {
    uint32_t list = kNoIndex;
    bool is_place = false;
  };

  // `work` must outlive this. `widest` is, by pool, the largest `near` that
  // will be asked about.
  Seats(std::vector<float> widest, Work& work)
      : work_(work), widest_(std::move(widest)) {}

  // Frees all.
  void Reset(size_t subjects);

  // Sorted, and valid until the next call.
  std::span<const Bid> TakenAt(const Where& where) {
    if (where.is_place()) return TakenNear(where);
    const uint32_t quota = FindQuota(where);
    if (quota == kNoIndex) return {};
    return quotas_[quota].bids;
  }
  Seat Take(const Where& where, const Bid& bid);
  void Free(Seat seat, uint32_t bidder);

 private:
  struct Quota {
    uint32_t subject;
    PoolId pool;
    uint32_t next;                     // Of the same subject, or kNoIndex.
    absl::InlinedVector<Bid, 2> bids;  // Sorted.
  };
  struct PlacedBid {
    Position at;
    Bid bid;
    uint32_t next;  // In the same cell, or kNoIndex.
    bool freed = false;
  };
  using Cell = std::array<int64_t, 4>;  // With the pool last.

  uint32_t FindQuota(const Where& where) const {
    uint32_t quota = first_quota_[where.subject];
    while (quota != kNoIndex && quotas_[quota].pool != where.pool)
      quota = quotas_[quota].next;
    return quota;
  }
  std::span<const Bid> TakenNear(const Where& where);
  void AppendNear(const Where& where, const Cell& cell);
  // Of the place, moved by `shift` along each axis.
  Cell CellOf(const Where& where, float shift) const;

  Work& work_;
  std::vector<uint32_t> first_quota_;  // By subject.
  std::vector<Quota> quotas_;          // Those past `used_` keep their memory.
  uint32_t used_ = 0;

  std::vector<float> widest_;
  absl::flat_hash_map<Cell, uint32_t> first_in_cell_;
  std::vector<PlacedBid> placed_;
  std::vector<Bid> near_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_SEATS_H_
