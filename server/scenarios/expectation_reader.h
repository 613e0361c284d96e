#ifndef WITS_SERVER_SCENARIOS_EXPECTATION_READER_H_
#define WITS_SERVER_SCENARIOS_EXPECTATION_READER_H_

#include "core/pack/yaml_tree.h"
#include "server/scenarios/scenario.h"
#include "server/scenarios/step_reader.h"

namespace wits {

Expectation ReadExpectation(const YamlNode& node, const StepScope& scope);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_EXPECTATION_READER_H_
