#ifndef WITS_SERVER_SCENARIOS_STEP_READER_H_
#define WITS_SERVER_SCENARIOS_STEP_READER_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/pack/pack.h"
#include "core/pack/yaml_reader.h"
#include "server/scenarios/cast.h"
#include "server/scenarios/scenario.h"
#include "server/scenarios/vocabulary.h"

namespace wits {

// What the names in one step are looked up in.
struct StepScope {
  // Reports one that is not `known`. Empty if `node` is null.
  std::string ReadName(const YamlNode* node, const NameTable& known,
                       std::string_view kind) const;
  // Reports a concept that the pack never names.
  void CheckConcept(const Word& name, const NameTable& known) const;

  const Pack& pack;
  const Vocabulary& words;
  const Cast& cast;
  YamlReader& reader;
  size_t step = 0;
};

std::vector<Cast::Entrance> FindEntrances(std::span<const YamlNode> steps,
                                          YamlReader& reader);

// `tick` is the scenario's time from one tick to the next.
ScenarioStep ReadStep(const YamlNode& node, Seconds tick,
                      const StepScope& scope);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_STEP_READER_H_
