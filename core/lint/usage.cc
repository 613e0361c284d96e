#include "core/lint/usage.h"

#include <optional>
#include <set>
#include <tuple>

#include "core/lint/ranges.h"

namespace wits {
namespace {

// Whom a node's value serves: one relation's updates, or one of these.
using Reader = uint32_t;
constexpr Reader kNoReader = kNoIndex;
constexpr Reader kAnyReader = kNoIndex - 1;

// By node.
std::vector<bool> NodesThatAskForLeader(const ExprProgram& program) {
  const auto column = program.npc_columns.find(NpcColumn::kLeader);
  std::vector<bool> asks(program.nodes.size());
  if (column == program.npc_columns.end()) return asks;
  for (NodeId id = 0; id < asks.size(); ++id) {
    const Node& node = program.nodes[id];
    const auto [a, b, c] = node.inputs;
    asks[id] = asks[a] || asks[b] || asks[c] ||
               (node.op == Op::kLoad && node.index == column->second &&
                a == kSelfNode);
  }
  return asks;
}

}  // namespace

// Goes through all that a pack evaluates.
class Usage::Surveyor {
 public:
  Surveyor(const Pack& pack, Usage& usage)
      : pack_(pack),
        program_(pack.expressions()),
        usage_(usage),
        readers_(program_.nodes.size(), kNoReader),
        asks_for_leader_(NodesThatAskForLeader(program_)),
        searched_(pack.schema().searches().size()) {}

  void Survey() {
    for (const NodeId node : pack_.rule_conditions()) Use(node);
    for (const Derivation& derivation : program_.derivations) {
      Use(derivation.input);
      Use(derivation.condition);
    }
    for (RelationId id = 0; id < program_.relations.size(); ++id) {
      const RelationRule& rule = program_.relations[id];
      for (const NodeId node : {rule.initial, rule.is, rule.per_second})
        Use(node, id);
      if (!rule.each) continue;
      Use(*rule.each, id);
      usage_.relations_written_[id] = true;
    }
    UseBrains(pack_.npcs());
    for (option_ = 0; option_ < pack_.npcs().options.size(); ++option_)
      UseOption(pack_.npcs());
    option_ = kNoIndex;
    NoteReadings();
  }

 private:
  void Use(NodeId node, Reader reader = kAnyReader) {
    if (node == kNoIndex || reader == kNoReader) return;
    Reader& known = readers_[node];
    known = known == kNoReader || known == reader ? reader : kAnyReader;
    if (option_ != kNoIndex && asks_for_leader_[node])
      usage_.asks_for_leader_[option_] = true;
  }
  void Use(const Expr& value, Reader reader = kAnyReader) {
    Use(value.node, reader);
    Use(value.where, reader);
    Use(value.set, reader);
  }
  void Use(SetRef set, Reader reader) {
    if (set.kind == SetRef::Kind::kList) usage_.facts_read_[set.index] = true;
    if (set.kind == SetRef::Kind::kSearch) searched_[set.index] = true;
    if (set.kind == SetRef::Kind::kKnown && reader != set.index)
      usage_.relations_read_[set.index] = true;
  }
  void Use(const Aim& aim) {
    Use(aim.entity);
    Use(aim.place);
  }
  void Use(const std::optional<TimeRange>& time) {
    if (!time) return;
    Use(time->least.node);
    Use(time->most.node);
  }
  void Use(const Reactions& on) {
    for (const Effects* each : {&on.start, &on.done, &on.failed}) Use(*each);
  }

  void Use(const Effects& effects) {
    for (const auto& [fact, relation, owner, about, value] : effects.set) {
      const bool of_relation = relation != kNoIndex;
      Use(owner);
      Use(about);
      if (value) Use(*value, of_relation ? relation : kAnyReader);
      if (value && of_relation) usage_.relations_written_[relation] = true;
      destinations_.emplace(of_relation ? Op::kRelation : Op::kLoad,
                            of_relation ? relation : fact, owner,
                            of_relation ? about : kFalseNode);
    }
    if (effects.signal.to) Use(*effects.signal.to);
    for (const Effects::Named& fact : effects.signal.facts) Use(fact.value);
    for (const Effects::Spawning& spawning : effects.spawns) {
      Use(spawning.count);
      for (const Effects::Named& fact : spawning.memory) Use(fact.value);
    }
  }

  void UseBrains(const NpcProgram& npcs) {
    for (const Exit& exit : npcs.brains.exits) {
      Use(exit.when);
      Use(exit.effects);
    }
    for (const State& state : npcs.brains.states) {
      Use(state.effects);
      Use(state.every.node);
      for (const Offering& offering : state.repertoire.offerings) {
        for (const Listing& member : offering.members) Use(member.weight.node);
      }
    }
    for (ArenaId id = 0; id < npcs.arenas.names().size(); ++id) {
      Use(npcs.arenas[id].max_active);
      for (const Arena::Zone& zone : npcs.arenas[id].zones) Use(zone.open);
    }
  }

  void UseOption(const NpcProgram& npcs) {
    const Option& option = npcs.options[option_];
    for (const NodeId node :
         {option.eligible, option.when, option.until, option.fail})
      Use(node);
    for (const Trigger& trigger : option.triggers) Use(trigger.holds);
    if (option.targets) {
      Use(option.targets->aim);
      Use(option.targets->where);
      Use(option.targets->set, kAnyReader);
    }
    if (option.limit) Use(option.limit->node);
    Use(std::optional(option.min_time));
    Use(option.max_time);
    Use(option.cooldown);
    Use(option.on);
    for (const Step& step : option.steps) UseStep(step);
    for (const Role& role : option.roles) {
      Use(role.who);
      Use(role.when);
      Use(role.pick);
    }
    for (const Modifier& modifier : option.modifiers) {
      Use(modifier.when);
      Use(modifier.weight.node);
    }
    if (option.kind == Option::Kind::kTactic) Use(npcs.tactics.pick(option_));
    if (option.kind != Option::Kind::kBehavior) return;
    Use(npcs.utility.weight(option_).node);
    for (const auto& each : npcs.utility.considerations(option_))
      Use(each.scaled);
  }

  void UseStep(const Step& step) {
    for (const NodeId node : {step.when, step.until, step.fail}) Use(node);
    for (const Param& param : step.params) {
      if (param.is) Use(*param.is);
    }
    if (step.aim) Use(*step.aim);
    Use(step.max_time);
    Use(step.on);
  }

  // A node that nothing evaluates still counts, as a constant may have switched
  // it off; unless it is just what a `set` writes.
  void NoteReadings() {
    const Schema& schema = pack_.schema();
    for (auto id = static_cast<NodeId>(readers_.size()); id-- > 0;) {
      const Node& node = program_.nodes[id];
      const Reader reader = readers_[id];
      for (const NodeId input : node.inputs) Use(input, reader);
      if (reader == kNoReader &&
          destinations_.contains(
              {node.op, node.index, node.inputs[0], node.inputs[1]}))
        continue;
      Use(node.set, reader);
      if (IsLoad(node) &&
          (reader != kNoReader || !schema.fact(node.index).name.empty()))
        usage_.facts_read_[node.index] = true;
      if ((node.op == Op::kRelation || node.op == Op::kAge) &&
          reader != node.index)
        usage_.relations_read_[node.index] = true;
    }
    std::vector<bool>& read = usage_.facts_read_;
    for (FactId fact = 0; fact < read.size(); ++fact) {
      const FactInfo& info = schema.fact(fact);
      if ((info.search != kNoIndex && searched_[info.search]) ||
          (info.y_column != kNoIndex &&
           (read[info.y_column] || read[info.y_column + 1])))
        read[fact] = true;
    }
  }

  const Pack& pack_;
  const ExprProgram& program_;
  Usage& usage_;
  std::vector<Reader> readers_;  // By node, as is the next.
  std::vector<bool> asks_for_leader_;
  std::vector<bool> searched_;
  // The operation, index and first two inputs of each key of a `set`.
  std::set<std::tuple<Op, uint32_t, NodeId, NodeId>> destinations_;
  OptionId option_ = kNoIndex;  // The one being surveyed.
};

Usage::Usage(const Pack& pack)
    : facts_read_(pack.schema().fact_count()),
      relations_read_(pack.expressions().relations.size()),
      relations_written_(relations_read_.size()),
      asks_for_leader_(pack.npcs().options.size()) {
  Surveyor(pack, *this).Survey();
}

}  // namespace wits
