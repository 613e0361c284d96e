#include "loadtest/latencies.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace wits::loadtest {
namespace {

// Bucket n ends at kFloorMs * kGrowth^n.
constexpr double kFloorMs = 0.001;
constexpr double kGrowth = 1.01;

}  // namespace

void Latencies::Add(double ms) {
  const auto bucket = static_cast<size_t>(
      std::ceil(std::log(std::max(ms / kFloorMs, 1.0)) / std::log(kGrowth)));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
  max_ = std::max(max_, ms);
}

double Latencies::Quantile(double share) const {
  const double wanted = share * static_cast<double>(count_);
  uint64_t seen = 0;
  for (size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (static_cast<double>(seen) >= wanted) {
      return std::min(max_, kFloorMs * std::pow(kGrowth, bucket));
    }
  }
  return 0;
}

}  // namespace wits::loadtest
