#ifndef WITS_SERVER_SCENARIOS_FACT_VALUES_H_
#define WITS_SERVER_SCENARIOS_FACT_VALUES_H_

#include <span>
#include <vector>

#include "core/facts/schema.h"
#include "core/pack/yaml_tree.h"
#include "server/scenarios/step_reader.h"
#include "wits/messages.h"

namespace wits {

// These read values as the pack declares their facts, and report a name that
// the pack does not know.

// What the game sends about an entity, or about the world.
std::vector<NamedValue> ReadSentFacts(std::span<const YamlNode> entries,
                                      Scope of, const StepScope& scope);

std::vector<NamedValue> ReadEventFacts(std::span<const YamlNode> entries,
                                       const StepScope& scope);

// The value of the context `name`, which an entity or the world remembers.
Value ReadContextValue(const Word& name, const YamlNode& value, Scope of,
                       const StepScope& scope);

// What any declared fact of the entity `who`, or of the world, is to be.
std::vector<ExpectedFact> ReadExpectedFacts(std::span<const YamlNode> entries,
                                            Scope of, EntityId who,
                                            const StepScope& scope);

// The other types have nobody, or are empty, instead.
bool CanBeUnknown(FactType type);

// Nobody, an empty symbol and an empty set all become null.
Value NullIfEmpty(Value value, FactType type);

// `[x, y, z]`. Anything else is reported, and gives nothing.
Value ReadPosition(const YamlNode& node, YamlReader& reader);

// A number, a bool or text, by how it is written. `null` gives nothing.
Value ReadLooseValue(const YamlNode& node, YamlReader& reader);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_FACT_VALUES_H_
