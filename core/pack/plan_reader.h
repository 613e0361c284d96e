#ifndef WITS_CORE_PACK_PLAN_READER_H_
#define WITS_CORE_PACK_PLAN_READER_H_

#include <optional>
#include <string_view>
#include <vector>

#include "core/options/spec.h"
#include "core/pack/effects_reader.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Each reports its mistakes, and leaves a default in their place.

// An option's `steps` and `with`.
void ReadPlan(const Fields& fields, EffectsReader& effects, OptionSpec& option);
// The `params` of an option, a step or a state.
std::vector<ParamSpec> ReadParams(const Fields& owner, YamlReader& reader);
// A time or `[least, most]`, of which each may be an expression.
std::optional<TimeSpec> ReadTime(const Fields& owner, std::string_view key,
                                 YamlReader& reader);

}  // namespace wits

#endif  // WITS_CORE_PACK_PLAN_READER_H_
