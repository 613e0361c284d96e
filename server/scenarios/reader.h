#ifndef WITS_SERVER_SCENARIOS_READER_H_
#define WITS_SERVER_SCENARIOS_READER_H_

#include <vector>

#include "core/base/diagnostics.h"
#include "core/pack/file_source.h"
#include "core/pack/pack.h"
#include "server/scenarios/scenario.h"

namespace wits {

// The YAML files under a pack's tests/ folder. Reports those it cannot read.
FileMap ReadScenarioFiles(FileSource& source, Diagnostics& diagnostics);

// The scenarios of `files`, by path and then as written. Every name is checked
// against `pack`; the result may only be run if `diagnostics` gained no error.
// Positions point into `files`.
std::vector<Scenario> ReadScenarios(const FileMap& files, const Pack& pack,
                                    Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_READER_H_
