#include "server/scenarios/coverage.h"

#include <map>
#include <utility>

#include "core/base/text.h"
#include "core/session/session.h"

namespace wits {
namespace {

std::vector<std::string> BrainsOf(const NpcSpec& npcs) {
  std::vector<std::string> brains;
  brains.reserve(npcs.archetypes.size());
  for (const ArchetypeSpec& each : npcs.archetypes)
    brains.push_back(each.brain.text);
  return brains;
}

}  // namespace

Coverage::Checklist::Checklist(std::string_view kind_name, NameTable all)
    : kind(kind_name), names(std::move(all)), reached(names.size()) {}

void Coverage::Checklist::Mark(uint32_t index) {
  if (index < reached.size()) reached[index] = true;
}

Coverage::Coverage(const Pack& pack, const NpcSpec& npcs)
    : pack_(pack),
      brains_(BrainsOf(npcs)),
      states_("states", ListStates()),
      options_("options", pack.npcs().options.names()),
      rules_("rules", pack.responses().rule_names()) {}

NameTable Coverage::ListStates() {
  const BrainProgram& program = pack_.npcs().brains;
  std::map<StateId, ArchetypeId> resting;
  NameMap<ArchetypeId> first_with;
  for (ArchetypeId archetype = 0; archetype < brains_.size(); ++archetype) {
    for (const auto& [name, id] : program.by_archetype[archetype].states) {
      if (name.empty() || program.states[id].kind == State::Kind::kDecision)
        continue;
      resting.emplace(id, archetype);
      const ArchetypeId first =
          first_with.try_emplace(name, archetype).first->second;
      if (!EqualsIgnoringCase(brains_[first], brains_[archetype]))
        shared_states_.Intern(name);
    }
  }
  NameTable labels;
  for (const auto& [id, archetype] : resting)
    labels.Intern(LabelOf(archetype, program.states[id].name));
  return labels;
}

std::string Coverage::LabelOf(ArchetypeId archetype,
                              const std::string& state) const {
  return shared_states_.Contains(state) ? Cat(brains_[archetype], ".", state)
                                        : state;
}

void Coverage::Add(const Session& session, const Decisions& decisions) {
  // Entering a state always gives an order.
  bool any_shared = false;
  for (const Order& order : decisions.orders) {
    states_.Mark(states_.names.Find(order.state));
    any_shared |= shared_states_.Contains(order.state);
  }
  if (any_shared) {
    for (const EntitySummary& entity : session.View()) {
      const ArchetypeId archetype =
          pack_.schema().archetypes().Find(entity.archetype);
      if (archetype == kNoIndex) continue;
      states_.Mark(states_.names.Find(LabelOf(archetype, entity.state)));
    }
  }
  const TickStats& stats = session.stats();
  for (const TickStats::Start& start : stats.option_starts)
    options_.Mark(start.option);
  for (const uint32_t rule : stats.rule_hits) rules_.Mark(rule);
}

std::vector<Coverage::Gap> Coverage::Gaps() const {
  std::vector<Gap> gaps;
  for (const Checklist* list : {&states_, &options_, &rules_}) {
    Gap gap{list->kind, list->names.size()};
    for (uint32_t i = 0; i < list->names.size(); ++i) {
      if (!list->reached[i]) gap.unreached.push_back(list->names[i]);
    }
    if (!gap.unreached.empty()) gaps.push_back(std::move(gap));
  }
  return gaps;
}

}  // namespace wits
