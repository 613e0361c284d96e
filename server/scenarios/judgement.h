#ifndef WITS_SERVER_SCENARIOS_JUDGEMENT_H_
#define WITS_SERVER_SCENARIOS_JUDGEMENT_H_

#include <span>
#include <string>

#include "server/scenarios/scenario.h"
#include "server/scenarios/scenario_run.h"

namespace wits {

// Which parts of an expectation hold in one run.
struct Judgement {
  bool holds() const { return exists && order && lines && facts && spawns; }

  bool exists = false;
  bool order = false;  // The state too.
  bool lines = false;
  bool facts = false;
  bool spawns = false;
};

// `seen` is what was observed for this expectation.
Judgement Judge(const Expectation& expectation, const Observation& seen);
bool LinesFit(const Expectation& wanted, std::span<const Line> lines);

// What `expectation` asks for, as in "job attack or flee, target thief".
std::string DescribeWanted(const Expectation& expectation,
                           const Scenario& scenario);

// What was seen of the keys that `expectation` has, in the same form.
std::string DescribeSeen(const Expectation& expectation,
                         const Observation& seen, const Scenario& scenario);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_JUDGEMENT_H_
