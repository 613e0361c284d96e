#ifndef WITS_CORE_PACK_OPTION_READER_H_
#define WITS_CORE_PACK_OPTION_READER_H_

#include "core/pack/effects_reader.h"
#include "core/tactics/spec.h"
#include "core/utility/spec.h"

namespace wits {

// Each reports its mistakes, and leaves a default in their place.
BehaviorSpec ReadBehavior(const YamlNode& node, EffectsReader& effects);
TacticSpec ReadTactic(const YamlNode& node, EffectsReader& effects);

}  // namespace wits

#endif  // WITS_CORE_PACK_OPTION_READER_H_
