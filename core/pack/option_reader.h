#ifndef WITS_CORE_PACK_OPTION_READER_H_
#define WITS_CORE_PACK_OPTION_READER_H_

#include <vector>

#include "core/options/spec.h"
#include "core/pack/yaml_reader.h"
#include "core/tactics/spec.h"
#include "core/utility/spec.h"

namespace wits {

// Each reports its mistakes, and leaves a default in their place.
BehaviorSpec ReadBehavior(const YamlNode& node, YamlReader& reader);
TacticSpec ReadTactic(const YamlNode& node, YamlReader& reader);
// The `params` of an option or a state.
std::vector<ParamSpec> ReadParams(const Fields& owner, YamlReader& reader);

}  // namespace wits

#endif  // WITS_CORE_PACK_OPTION_READER_H_
