#ifndef WITS_TESTS_SUPPORT_STATISTICS_H_
#define WITS_TESTS_SUPPORT_STATISTICS_H_

#include <cmath>
#include <map>
#include <string>

#include "gtest/gtest.h"

namespace wits::test {

using Tally = std::map<std::string, int>;

// Whether `tally` holds only the outcomes in `weights`, each within four
// standard deviations of its share.
inline testing::AssertionResult FollowsWeights(
    Tally tally, const std::map<std::string, double>& weights) {
  double draws = 0;
  double total = 0;
  for (const auto& [outcome, count] : tally) {
    if (!weights.contains(outcome)) {
      return testing::AssertionFailure() << "'" << outcome << "' was drawn";
    }
    draws += count;
  }
  if (draws == 0) return testing::AssertionFailure() << "nothing was drawn";
  for (const auto& [outcome, weight] : weights) total += weight;
  for (const auto& [outcome, weight] : weights) {
    const double share = weight / total;
    const double deviation = std::sqrt(draws * share * (1 - share));
    if (std::abs(tally[outcome] - draws * share) > 4 * deviation) {
      return testing::AssertionFailure()
             << "'" << outcome << "' was drawn " << tally[outcome]
             << " times, not about " << draws * share;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace wits::test

#endif  // WITS_TESTS_SUPPORT_STATISTICS_H_
