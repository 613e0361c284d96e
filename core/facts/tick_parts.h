#ifndef WITS_CORE_FACTS_TICK_PARTS_H_
#define WITS_CORE_FACTS_TICK_PARTS_H_

namespace wits {

// Visits each text, value and list of facts of a Tick, const or not.
template <typename AnyTick, typename Visit>
void ForEachPart(AnyTick& tick, Visit visit) {
  visit(tick.world);
  for (auto& name : tick.names) visit(name);
  for (auto& entity : tick.entities) {
    visit(entity.archetype);
    if (entity.group) visit(*entity.group);
    visit(entity.facts);
  }
  for (auto& column : tick.columns) {
    for (auto& value : column.values) visit(value);
  }
  for (auto& event : tick.events) {
    visit(event.name);
    visit(event.facts);
  }
  for (auto& context : tick.contexts) {
    visit(context.name);
    visit(context.value);
  }
  for (auto& spawn : tick.spawns) {
    visit(spawn.arena);
    visit(spawn.archetype);
    visit(spawn.group);
  }
}

}  // namespace wits

#endif  // WITS_CORE_FACTS_TICK_PARTS_H_
