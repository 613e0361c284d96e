#ifndef WITS_SERVER_SCENARIOS_JUNIT_H_
#define WITS_SERVER_SCENARIOS_JUNIT_H_

#include <span>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "server/scenarios/runner.h"

namespace wits {

struct ScenarioResult {
  Word name;
  std::vector<Failure> failures;
  double seconds = 0;
};

// JUnit XML, as build servers read it: a suite for each file and a case for
// each scenario. Each error among `diagnostics` is a case too.
std::string ToJunitXml(std::span<const ScenarioResult> results,
                       const Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_JUNIT_H_
