#include "core/session/supposition.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/explain/query_tracer.h"
#include "core/explain/summary.h"
#include "core/expr/deriver.h"
#include "core/facts/limits.h"
#include "core/facts/values.h"
#include "core/pack/pack.h"
#include "core/session/rule_expressions.h"
#include "core/speech/dialogue.h"

namespace wits {
namespace {

// By name, in lower case.
using Given = std::map<std::string, Value>;

Given Gather(std::span<const NamedValue> facts) {
  Given given;
  for (const auto& [name, value] : facts) given[ToLower(name)] = value;
  std::erase_if(given, [](const auto& fact) {
    return fact.second == Value() || !IsStorable(fact.second);
  });
  return given;
}

std::string TextOf(const Given& given, std::string_view name) {
  const auto found = given.find(std::string(name));
  return found == given.end() ? "" : ScriptValue::Of(found->second).ToText();
}

// What follows `prefix`, if `name` starts with it.
std::optional<std::string_view> After(std::string_view prefix,
                                      std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  return name.substr(prefix.size());
}

// The parts of a session that a query needs, set up with the given facts.
class Stage final : CriterionTester {
 public:
  Stage(const Pack& pack, std::span<const NamedValue> facts) : pack_(pack) {
    const Given given = Gather(facts);
    event_.name = TextOf(given, kConceptKey);
    const NameTable& archetypes = pack.schema().archetypes();
    std::string archetype = TextOf(given, "archetype");
    if (archetype.empty() && archetypes.size() == 1) archetype = archetypes[0];
    speaker_ = facts_.Add(kSupposedSpeaker, archetype);
    for (const auto& [name, value] : given) Suppose(name, value);
    WithholdRandomnum();
    facts_.Refresh();
    if (!event_.name.empty()) events_.Post({&event_, 1}, notices_);
    dialogue_.Apply({});
    Derive();
  }

  MatchResult Match() {
    const auto [score, rules] = dialogue_.Rank(event_);
    MatchResult result{score};
    for (const uint32_t rule : rules) {
      result.rules.push_back(pack_.responses().rules()[rule].name);
    }
    return result;
  }

  SupposedQuery Explain(std::string_view about) {
    const Inquiry inquiry{kSupposedSpeaker, std::string(about)};
    SupposedQuery query{.explanation = {.id = kSupposedSpeaker}};
    ExprTracer expressions(pack_.expressions(), batch_.scene());
    QueryTracer tracer(pack_.responses(), pack_.rule_conditions(), expressions,
                       inquiry, query.explanation);
    Decisions decisions;
    TickStats stats;
    dialogue_.set_watcher(&tracer);
    dialogue_.Speak({&event_, 1}, {}, decisions.lines, stats);
    dialogue_.set_watcher(nullptr);
    Summarise(facts_, decisions, query.explanation);
    notices_.Drain(query.notices, stats.notices);
    return query;
  }

 private:
  void Suppose(std::string_view name, const Value& value) {
    const Schema& schema = pack_.schema();
    if (const auto own = After("event.", name)) return AddToEvent(*own, value);
    if (const auto own = After("world.", name)) {
      return Write(kWorldRow, *own, value);
    }
    if (schema.Find(Scope::kEntity, name) != kNoIndex) {
      return Write(speaker_, name, value);
    }
    for (const std::string_view own :
         {name, After("world", name).value_or(name)}) {
      if (schema.Find(Scope::kWorld, own) != kNoIndex) {
        return Write(kWorldRow, own, value);
      }
    }
    AddToEvent(name, value);
    Write(speaker_, name, value);  // For the criteria that derived facts test.
  }

  void AddToEvent(std::string_view name, const Value& value) {
    event_.facts.push_back({std::string(name), value});
    if (name == "from") Admit(ToEntityId(value).value_or(0));
  }

  void Write(Row row, std::string_view name, const Value& value) {
    const KeyId key = pack_.schema().keys().Find(name);
    if (key == kNoIndex) return;
    const FactId fact = pack_.schema().Find(ScopeOf(row), key);
    if (fact == kNoIndex) return facts_.WriteLoose(row, key, value);
    const FactInfo& info = pack_.schema().fact(fact);
    const Written written = facts_.Write(row, fact, Prepare(value, info.type));
    if (written == Written::kAsGiven || written == Written::kClamped) {
      supposed_.push_back(fact);
      if (info.type == FactType::kPosition)
        supposed_.insert(supposed_.end(), {info.y_column, info.y_column + 1});
      return;
    }
    // An event may carry anything, so scripts still see it.
    AddToEvent(row == kWorldRow ? Cat("world", name) : name, value);
    notices_.Add(NoticeKind::kWrongType, facts_.roster().id(row),
                 Cat(Quoted(info.name), " cannot be ", Describe(value)));
  }

  // Brings in the entities that `value` names, by their ids or by a class.
  Value Prepare(const Value& value, FactType type) {
    if (const auto* ids = std::get_if<std::vector<EntityId>>(&value);
        ids != nullptr && type == FactType::kEntities) {
      for (const EntityId id : *ids) Admit(id);
    }
    if (type != FactType::kEntity) return ConvertLoosely(value, type);
    if (const std::optional<EntityId> id = ToEntityId(value)) {
      Admit(*id);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      if (text->empty()) return EntityValue(0);
      Admit(--made_up_id_, *text);
      return EntityValue(made_up_id_);
    }
    return value;
  }

  void Admit(EntityId id, std::string_view archetype = {}) {
    constexpr size_t kMostEntities = 1024;
    const Roster& roster = facts_.roster();
    if (id != 0 && roster.Find(id) == kNobody &&
        roster.entity_count() < kMostEntities) {
      facts_.Add(id, archetype);
    }
  }

  // A session draws one unless the game gives it. To scripts, empty text is as
  // good as no fact.
  void WithholdRandomnum() {
    const KeyId key = pack_.responses().keys().randomnum;
    if (key == kNoIndex) return;
    for (const Row row : {speaker_, kWorldRow}) {
      const FactId fact = pack_.schema().Find(ScopeOf(row), key);
      if (fact != kNoIndex) return facts_.Set(row, fact, facts_.Get(row, fact));
      if (facts_.loose(row).contains(key)) return;
    }
    facts_.WriteLoose(speaker_, key, std::string());
  }

  void Derive() {
    const ExprProgram& all = pack_.expressions();
    ExprProgram rest{.nodes = all.nodes,
                     .derivations = all.derivations,
                     .relations = all.relations};
    std::erase_if(rest.derivations, [&](const Derivation& derivation) {
      return derivation.kind != Derivation::Kind::kRelation &&
             std::ranges::count(supposed_, derivation.fact) > 0;
    });
    Deriver deriver(rest, batch_);
    deriver.Admit(facts_.roster().added());
    deriver.Derive();
  }

  bool Matches(uint32_t criterion, Row speaker) override {
    return dialogue_.Matches(criterion, speaker);
  }

  const FixedFloatMode mode_;
  const Pack& pack_;
  Clock clock_{.tick = 1};
  Notices notices_{Limits().notices};
  FactTable facts_{pack_.schema()};
  SetFinder sets_{facts_};
  EventBoard events_{facts_};
  Places places_;
  Batch batch_{pack_.expressions(),
               {clock_, facts_, sets_, events_, places_, *this}};
  RuleExpressions expressions_{pack_, batch_};
  Dialogue dialogue_{pack_.responses(), clock_, facts_, notices_, expressions_};
  Event event_{.id = kSupposedSpeaker};
  Row speaker_ = kNobody;
  std::vector<FactId> supposed_;
  EntityId made_up_id_ = UINT64_MAX;
};

}  // namespace

MatchResult MatchSupposing(const Pack& pack,
                           std::span<const NamedValue> facts) {
  return Stage(pack, facts).Match();
}

SupposedQuery ExplainSupposing(const Pack& pack,
                               std::span<const NamedValue> facts,
                               std::string_view about) {
  return Stage(pack, facts).Explain(about);
}

}  // namespace wits
