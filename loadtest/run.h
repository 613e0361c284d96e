#ifndef WITS_LOADTEST_RUN_H_
#define WITS_LOADTEST_RUN_H_

#include <functional>
#include <optional>

#include "loadtest/own_server.h"
#include "loadtest/plan.h"
#include "loadtest/tally.h"

namespace wits::loadtest {

struct Result {
  Totals totals;
  double seconds = 0;
  double client_cpu_seconds = 0;
  double setup_seconds = 0;  // Before those: connecting, and the first ticks.
  std::optional<Usage> server;  // What the run added to the server's usage.
};

// Plays `plan`, with a few threads for all the sessions. Calls `progress` a few
// times a second with the result so far. `server` is measured, if there is one.
Result Run(const Plan& plan, const OwnServer* server,
           const std::function<void(const Result&)>& progress);

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_RUN_H_
