#ifndef WITS_SERVER_SCENARIOS_RUNNER_H_
#define WITS_SERVER_SCENARIOS_RUNNER_H_

#include <memory>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/pack/pack.h"
#include "server/scenarios/coverage.h"
#include "server/scenarios/scenario.h"

namespace wits {

struct Failure {
  SourcePos pos;
  std::string message;      // One line: what was expected, and what happened.
  std::string explanation;  // Why. Empty, or lines that each end in a newline.
};

// Plays `scenario` with each of its seeds. It passed if nothing is returned.
// Later steps build on earlier ones, so only the first that fails is reported.
// What the runs reach is added to `coverage`, which may be null.
std::vector<Failure> RunScenario(const std::shared_ptr<const Pack>& pack,
                                 const Scenario& scenario, Coverage* coverage);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_RUNNER_H_
