#include "core/effects/runner.h"

#include <cmath>

#include "core/facts/values.h"

namespace wits {

void EffectRunner::Run(const Effects& effects, std::span<const Row> rows,
                       std::span<const Target> targets) {
  for (const Effects::Assignment& assignment : effects.set) {
    writes_.clear();
    batch_.ForEach(rows, targets, [&](size_t) { ListWrites(assignment); });
    for (const Write& write : writes_) {
      if (assignment.relation == kNoIndex) {
        WriteFact(assignment, write);
      } else {
        WriteRelation(assignment, write);
      }
    }
    written_ = true;
  }
  if (effects.say.empty() && effects.signal.name.empty() &&
      effects.spawns.empty())
    return;
  batch_.ForEach(rows, targets, [&](size_t) {
    for (const size_t lane : batch_.lanes()) {
      if (!effects.say.empty())
        says_.push_back({batch_.self(lane), effects.say,
                         Places::RowOf(batch_.target(lane))});
      if (!effects.signal.name.empty()) Send(effects.signal, lane);
      for (const Effects::Spawning& spawning : effects.spawns) {
        spawns_.Request(spawning, batch_.Evaluate(spawning.count)[lane],
                        ValuesOf(spawning.memory, lane));
      }
    }
  });
}

// With an unknown value, or nobody to write to, all stays as it is.
void EffectRunner::ListWrites(const Effects::Assignment& assignment) {
  const Row* const owners = batch_.RowsOf(assignment.owner);
  const Row* const subjects = batch_.RowsOf(assignment.about);
  const bool of_world =
      assignment.fact != kNoIndex &&
      facts_.schema().fact(assignment.fact).scope == Scope::kWorld;
  const std::optional<Expr>& value = assignment.value;
  for (const size_t lane : batch_.lanes()) {
    Write write{owners[lane], subjects[lane]};
    if (!of_world && facts_.roster().id(write.owner) == 0) continue;
    if (value && value->type == FactType::kPosition) {
      write.value = batch_.PositionOf(value->node, lane);
    } else if (value) {
      write.value = {Narrow(batch_.Evaluate(value->node)[lane])};
    }
    if (IsKnown(write.value)) writes_.push_back(write);
  }
}

void EffectRunner::WriteFact(const Effects::Assignment& assignment,
                             const Write& write) {
  facts_.Write(write.owner, assignment.fact,
               assignment.value
                   ? facts_.Decode(assignment.value->type, write.value)
                   : Value());
}

void EffectRunner::WriteRelation(const Effects::Assignment& assignment,
                                 const Write& write) {
  const RelationId relation = assignment.relation;
  Relations& relations = facts_.mutable_relations();
  if (facts_.roster().id(write.about) == 0) return;
  if (!assignment.value)
    return relations.Erase(relation, write.owner, write.about);
  const std::optional<Position> value =
      facts_.Encode(facts_.schema().relation(relation).value,
                    facts_.Decode(assignment.value->type, write.value));
  if (!value) return;
  const Clock& clock = batch_.scene().clock;
  relations.Write(relation, write.owner,
                  {write.about, *value, clock.now, clock.tick});
  relations.Trim(relation, write.owner);
}

void EffectRunner::Send(const Effects::Signal& signal, size_t lane) {
  Signals& signals = batch_.scene().events.signals();
  if (!signal.to)
    return signals.SendToGroup(batch_.self(lane), signal.name,
                               ValuesOf(signal.facts, lane));
  Work& work = batch_.scene().sets.work();
  const Work::Blame blame(work, signal.text);
  batch_.ListMembers(*signal.to, lane, listeners_);
  const size_t before = signals.bytes();
  signals.SendTo(listeners_, batch_.self(lane), signal.name,
                 ValuesOf(signal.facts, lane));
  work.Allocate(signals.bytes() - before);
}

std::vector<NamedValue> EffectRunner::ValuesOf(
    std::span<const Effects::Named> facts, size_t lane) {
  std::vector<NamedValue> values;
  for (const auto& [name, expr] : facts) {
    Value value = batch_.ValueOf(expr, lane);
    if (value != Value()) values.push_back({name, std::move(value)});
  }
  return values;
}

}  // namespace wits
