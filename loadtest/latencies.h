#ifndef WITS_LOADTEST_LATENCIES_H_
#define WITS_LOADTEST_LATENCIES_H_

#include <cstdint>
#include <vector>

namespace wits::loadtest {

// A histogram of times in milliseconds, whose size does not grow with a run's
// length.
class Latencies {
 public:
  void Add(double ms);

  // The least time that `share` of all times are within; at most 1% too high.
  // Zero if there are none.
  double Quantile(double share) const;
  double max() const { return max_; }

 private:
  std::vector<uint64_t> buckets_;
  uint64_t count_ = 0;
  double max_ = 0;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_LATENCIES_H_
