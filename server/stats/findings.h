#ifndef WITS_SERVER_STATS_FINDINGS_H_
#define WITS_SERVER_STATS_FINDINGS_H_

#include <vector>

#include "server/stats/statistics.h"
#include "server/stats/tallies.h"

namespace wits {

// What stands out among the counts, in words. By kind, and then the worst
// first.
std::vector<Finding> FindingsIn(const Tallies& tallies);

}  // namespace wits

#endif  // WITS_SERVER_STATS_FINDINGS_H_
