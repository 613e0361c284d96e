#ifndef WITS_CORE_PACK_FACT_READER_H_
#define WITS_CORE_PACK_FACT_READER_H_

#include <optional>

#include "core/expr/spec.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Each reports its mistakes, and leaves a default in their place.
FactSpec ReadFact(const YamlNode& node, Scope scope, YamlReader& reader);
RelationSpec ReadRelation(const YamlNode& node, YamlReader& reader);
ConstantSpec ReadConstant(const YamlNode& node, YamlReader& reader);
SearchSpec ReadSearch(const YamlNode& node, YamlReader& reader);
// An expression, a search, or [x, y, z].
SelectionSpec ReadSelection(const YamlNode& node, YamlReader& reader);
std::optional<RangeSpec> ReadRange(const YamlNode& node, YamlReader& reader);

}  // namespace wits

#endif  // WITS_CORE_PACK_FACT_READER_H_
