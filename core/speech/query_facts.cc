#include "core/speech/query_facts.h"

#include <cmath>
#include <optional>

#include "core/facts/values.h"

namespace wits {
namespace {

// Declaring a fact that the game never sends does not supply it.
bool IsSupplied(const FactTable& facts, Row row, KeyId key) {
  const FactId fact = facts.schema().Find(ScopeOf(row), key);
  if (fact == kNoIndex) return facts.loose(row).contains(key);
  return facts.schema().fact(fact).writer != Writer::kGame ||
         facts.IsWritten(row, fact);
}

}  // namespace

ScriptValue EntityFacts::Fact(Row row, KeyId key) const {
  const FactId fact = facts_.schema().Find(ScopeOf(row), key);
  if (fact == kNoIndex) {
    const FactTable::LooseFacts& loose = facts_.loose(row);
    if (loose.empty()) return {};
    const auto found = loose.find(key);
    return found == loose.end() ? ScriptValue()
                                : ScriptValue::Of(found->second);
  }
  const float value = facts_.Get(row, fact);
  if (std::isnan(value)) return {};
  const uint32_t index = ToIndex(std::min(value, 0x1p31F));
  switch (facts_.schema().fact(fact).type) {
    case FactType::kNumber:
    case FactType::kBool:
      return ScriptValue::Number(value);
    case FactType::kSymbol:
      if (index == 0) break;
      return ScriptValue::Text(facts_.GetText(row, fact));
    case FactType::kEntity:
      // A `classname` that is itself an entity would lead on for ever.
      if (index == kNobody || key == keys_.classname) break;
      return ClassOf(index);
    case FactType::kEntities:
    case FactType::kPosition:
      break;
  }
  return {};
}

ScriptValue EntityFacts::Own(Row row, KeyId key) const {
  const ScriptValue context = contexts_.Find(row, key);
  return context ? context : Fact(row, key);
}

ScriptValue EntityFacts::ClassOf(Row row) const {
  const ScriptValue classname = Fact(row, keys_.classname);
  return classname ? classname
                   : ScriptValue::Text(facts_.roster().archetype_name(row));
}

ScriptValue EntityFacts::NameOf(Row row) const {
  for (const KeyId key : {keys_.who, keys_.name}) {
    if (const ScriptValue name = Own(row, key)) return name;
  }
  return ClassOf(row);
}

void QueryFacts::Pose(const Question& question) {
  const Criteria& criteria = program_.criteria();
  question_ = question;
  topic_ = question.topic.empty()
               ? kNoConcept
               : criteria.Encode(criteria.probes()[kConceptProbe],
                                 ScriptValue::Text(question.topic));
  stand_in_ready_ = false;
  given_.clear();
  for (const auto& [name, value] : question.facts) {
    const KeyId key = entities_.facts().schema().keys().Find(name);
    if (key != kNoIndex && ScriptValue::Of(value)) {
      given_.emplace_back(key, &value);
    }
  }
}

Code QueryFacts::Answer(ProbeId id, const Probe& probe) {
  if (id == kConceptProbe) return topic_;
  if (probe.kind == Probe::Kind::kCondition) {
    return conditions_.Holds(probe.operand, AsOccasion());
  }
  return program_.criteria().Encode(probe, Find(probe.key, probe.world_key));
}

const Value* QueryFacts::Given(KeyId key) const {
  for (size_t i = given_.size(); i-- > 0;) {
    if (given_[i].first == key) return given_[i].second;
  }
  return nullptr;
}

bool QueryFacts::HoldsEntity(KeyId key) const {
  const Schema& schema = entities_.facts().schema();
  const FactId fact = schema.Find(Scope::kEntity, key);
  return fact != kNoIndex && schema.fact(fact).type == FactType::kEntity;
}

ScriptValue QueryFacts::Find(KeyId key, KeyId world_key) const {
  if (key == program_.criteria().probes()[kConceptProbe].key) {
    return ScriptValue::Text(question_.topic);
  }
  if (key == program_.keys().from && question_.from != kNobody) {
    return entities_.NameOf(question_.from);
  }
  if (const Value* given = Given(key)) {
    const Row entity = HoldsEntity(key) ? EntityIn(key) : kNobody;
    return entity == kNobody ? ScriptValue::Of(*given)
                             : entities_.ClassOf(entity);
  }
  const ContextStore& contexts = entities_.contexts();
  const bool of_world = world_key != kNoIndex;
  ScriptValue value = contexts.Find(speaker_, key);
  if (!value && of_world) value = contexts.Find(kWorldRow, world_key);
  if (value) return value;
  if (key == program_.keys().randomnum) {
    for (const Row row : {speaker_, kWorldRow}) {
      if (IsSupplied(entities_.facts(), row, key)) {
        return entities_.Fact(row, key);
      }
    }
    return ScriptValue::Number(randomnum_);
  }
  value = entities_.Fact(speaker_, key);
  if (!value) value = entities_.Fact(kWorldRow, key);
  if (!value && of_world) value = entities_.Fact(kWorldRow, world_key);
  return value;
}

Row QueryFacts::EntityIn(KeyId key) const {
  if (key == program_.keys().from && question_.from != kNobody) {
    return question_.from;
  }
  const FactTable& facts = entities_.facts();
  const Value* given = Given(key);
  if (given == nullptr && HoldsEntity(key)) {
    return ToIndex(
        facts.Get(speaker_, facts.schema().Find(Scope::kEntity, key)));
  }
  const std::optional<EntityId> id =
      ToEntityId(given != nullptr ? *given : Value(Find(key).ToText()));
  return id ? facts.roster().Find(*id) : kNobody;
}

const Event& QueryFacts::AsEvent() {
  if (question_.event != nullptr) return *question_.event;
  const Roster& roster = entities_.facts().roster();
  if (!std::exchange(stand_in_ready_, true)) {
    stand_in_.name = question_.topic;
    stand_in_.facts.assign(question_.facts.begin(), question_.facts.end());
    if (question_.from != kNobody) {
      stand_in_.facts.push_back(
          {"from", EntityValue(roster.id(question_.from))});
    }
  }
  stand_in_.id = roster.id(speaker_);
  return stand_in_;
}

}  // namespace wits
