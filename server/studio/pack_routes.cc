#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <span>
#include <string>

#include "core/base/text.h"
#include "core/explain/json.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

// By FactType.
constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"number", "bool", "symbol", "entity", "entities", "position"});

Json Bound(float bound) {
  return std::abs(bound) < kHuge ? Json(Widen(bound)) : Json();
}

// A number, or the text of the expression that stands for one.
Json NumberJson(const NumberSpec& number) {
  return number.is ? Json(number.is.text) : Json(number.value);
}

// What a fact starts as; without an archetype, for all that do not set it.
Json DefaultJson(ArchetypeId archetype, FactId id, const Schema& schema) {
  const float value = schema.Default(archetype, id);
  if (std::isnan(value)) return nullptr;
  switch (schema.fact(id).type) {
    case FactType::kPosition:
      return ToJson(
          Value(Position{value, schema.Default(archetype, schema.AxisOf(id, 1)),
                         schema.Default(archetype, schema.AxisOf(id, 2))}));
    case FactType::kNumber:
      return Widen(value);
    case FactType::kBool:
      return value > 0;
    case FactType::kSymbol:
      return schema.symbols()[static_cast<SymbolId>(value)];
    default:
      return nullptr;
  }
}

// The engine's own columns have no name that a game or an author could use.
bool IsNamed(FactId id, const Schema& schema) {
  const FactInfo& fact = schema.fact(id);
  return schema.Find(fact.scope, fact.name) == id;
}

Json FactsJson(const Schema& schema) {
  Json facts = Json::array();
  for (FactId id = 0; id < schema.fact_count(); ++id) {
    if (!IsNamed(id, schema)) continue;
    const FactInfo& fact = schema.fact(id);
    Json values = Json::array();
    for (const SymbolId symbol : fact.symbols) {
      values.push_back(schema.symbols()[symbol]);
    }
    facts.push_back({{"name", fact.name},
                     {"world", fact.scope == Scope::kWorld},
                     {"type", kTypeNames[static_cast<size_t>(fact.type)]},
                     {"sent", fact.writer == Writer::kGame},
                     {"builtIn", id < kBuiltInFactCount},
                     {"low", Bound(fact.low)},
                     {"high", Bound(fact.high)},
                     {"initial", DefaultJson(kNoIndex, id, schema)},
                     {"values", std::move(values)}});
  }
  return facts;
}

Json DefaultsJson(ArchetypeId archetype, const Schema& schema) {
  Json defaults = Json::object();
  for (FactId id = 0; id < schema.fact_count(); ++id) {
    if (!IsNamed(id, schema)) continue;
    Json value = DefaultJson(archetype, id, schema);
    if (value != DefaultJson(kNoIndex, id, schema))
      defaults[schema.fact(id).name] = std::move(value);
  }
  return defaults;
}

Json RelationsJson(std::span<const RelationSpec> specs, const Schema& schema) {
  Json relations = Json::array();
  for (const RelationSpec& spec : specs) {
    const Word& name = spec.value.name;
    const FactInfo& info =
        schema.relation(schema.relation_names().Find(name.text)).value;
    relations.push_back(
        {{"name", name.text},
         {"place", PlaceJson(name.pos)},
         {"type", kTypeNames[static_cast<size_t>(info.type)]},
         {"low", Bound(info.low)},
         {"high", Bound(info.high)},
         {"initial", spec.initial.text},
         {"each", spec.each.search ? "a search" : spec.each.is.text},
         {"is", spec.value.is.text},
         {"perSecond", spec.value.per_second.text},
         {"forget", spec.forget == kNever ? Json() : Json(spec.forget)},
         {"keep", spec.keep},
         {"shared", spec.shared}});
  }
  return relations;
}

Json SheetJson(const ArchetypeSpec& archetype, const NpcProgram& npcs) {
  const NameTable& names = npcs.options.names();
  const auto drawn = [&](const SheetEntrySpec& entry) {
    return npcs.options[names.Find(entry.tactic.text)].rank <= archetype.rank;
  };
  double total = 0;
  bool varies = false;  // Then no share is fixed.
  for (const SheetEntrySpec& entry : archetype.sheet) {
    if (!drawn(entry)) continue;
    total += entry.weight.value;
    varies |= bool{entry.weight.is};
  }
  const auto share = [&](const SheetEntrySpec& entry) {
    if (drawn(entry) && varies) return Json();
    return Json(drawn(entry) && total > 0 ? entry.weight.value / total : 0);
  };
  Json sheet = Json::array();
  for (const SheetEntrySpec& entry : archetype.sheet) {
    sheet.push_back({{"tactic", names[names.Find(entry.tactic.text)]},
                     {"weight", NumberJson(entry.weight)},
                     {"share", share(entry)},
                     {"place", PlaceJson(entry.tactic.pos)}});
  }
  return sheet;
}

// Those that any of its states offers.
Json BehaviorsJson(ArchetypeId archetype, const NpcProgram& npcs) {
  std::set<std::string> names;
  for (const auto& [name, state] : npcs.brains.by_archetype[archetype].states) {
    for (const Offering& offering :
         npcs.brains.states[state].repertoire.offerings) {
      if (offering.kind != Option::Kind::kBehavior) continue;
      for (const Listing& member : offering.members)
        names.insert(npcs.options[member.option].name);
    }
  }
  return names;
}

Json ArchetypesJson(const Pack& pack, const NpcSpec& spec) {
  Json archetypes = Json::array();
  for (ArchetypeId id = 0; id < spec.archetypes.size(); ++id) {
    const ArchetypeSpec& archetype = spec.archetypes[id];
    archetypes.push_back(
        {{"name", archetype.name.text},
         {"npc", pack.npcs().brains.by_archetype[id].start != kNoIndex},
         {"rank", Widen(archetype.rank)},
         {"brain", archetype.brain.text},
         {"behaviors", BehaviorsJson(id, pack.npcs())},
         {"sheet", SheetJson(archetype, pack.npcs())},
         {"defaults", DefaultsJson(id, pack.schema())}});
  }
  return archetypes;
}

Json BehaviorJson(const BehaviorSpec& behavior) {
  Json considerations = Json::array();
  for (const ConsiderationSpec& each : behavior.considerations) {
    const Json bounds = each.bounds
                            ? Json::array({NumberJson((*each.bounds)[0]),
                                           NumberJson((*each.bounds)[1])})
                            : Json();
    considerations.push_back({{"input", each.input.text},
                              {"bounds", bounds},
                              {"low", Widen(each.range.low)},
                              {"high", Widen(each.range.high)},
                              {"wrap", each.wrap},
                              {"curve", CurveJson(each.curve)}});
  }
  const OptionSpec& option = behavior.option;
  return {{"name", option.name.text},
          {"place", PlaceJson(option.name.pos)},
          {"weight", NumberJson(behavior.weight)},
          {"when", option.when.text},
          {"targeted", option.targets || option.ring},
          {"considerations", std::move(considerations)}};
}

Json ExitJson(const ExitSpec& exit, const std::string& unconditional) {
  return {{"go", exit.go.text},
          {"when", exit.when ? exit.when.text : unconditional}};
}

Json ExitsJson(std::span<const ExitSpec> exits) {
  Json list = Json::array();
  for (const ExitSpec& exit : exits)
    list.push_back(ExitJson(exit, "otherwise"));
  return list;
}

Json StateJson(const StateSpec& state) {
  Json exits = Json::array();
  if (state.done) exits.push_back(ExitJson(*state.done, "done"));
  if (state.failed) exits.push_back(ExitJson(*state.failed, "failed"));
  for (Json& exit : ExitsJson(state.decide ? *state.decide : state.exits)) {
    exits.push_back(std::move(exit));
  }
  Json does = Json::array();
  if (state.sheet) does.push_back("its sheet");
  for (const Word& name : state.tactics) does.push_back(name.text);
  for (const Word& name : state.behaviors) does.push_back(name.text);
  if (state.job) does.push_back(state.job.text);
  return {{"name", state.name.text},
          {"place", PlaceJson(state.name.pos)},
          {"kind", state.decide  ? "decision"
                   : state.entry ? "entry"
                                 : "resting"},
          {"does", std::move(does)},
          {"exits", std::move(exits)}};
}

}  // namespace

Answer PackRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const NpcSpec& spec = (*written)->specs.npcs;
  Json behaviors = Json::array();
  for (const BehaviorSpec& each : spec.behaviors) {
    behaviors.push_back(BehaviorJson(each));
  }
  Json tactics = Json::array();
  for (const TacticSpec& each : spec.tactics) {
    tactics.push_back({{"name", each.option.name.text},
                       {"place", PlaceJson(each.option.name.pos)},
                       {"rank", Widen(each.rank)}});
  }
  return Json{{"revision", call.pack.revision()},
              {"ground", call.pack.schema().ground_axis() == 1 ? "y" : "z"},
              {"facts", FactsJson(call.pack.schema())},
              {"relations",
               RelationsJson((*written)->specs.relations, call.pack.schema())},
              {"archetypes", ArchetypesJson(call.pack, spec)},
              {"behaviors", std::move(behaviors)},
              {"tactics", std::move(tactics)},
              {"concepts", call.pack.responses().concept_names().names()}};
}

Answer BrainRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const NpcSpec& spec = (*written)->specs.npcs;
  const std::string name = call.args.Text("archetype");
  const ArchetypeId id = call.pack.schema().archetypes().Find(name);
  const auto brain =
      std::ranges::find_if(spec.brains, [&](const BrainSpec& each) {
        return id != kNoIndex &&
               EqualsIgnoringCase(each.name.text,
                                  spec.archetypes[id].brain.text);
      });
  if (brain == spec.brains.end()) {
    return absl::NotFoundError(Cat(Quoted(name), " has no brain"));
  }
  // An archetype's own states replace those of its brain.
  NameTable names;
  Json states = Json::array();
  for (const auto* list : {&brain->states, &spec.archetypes[id].states}) {
    for (const StateSpec& state : *list) {
      states[names.Intern(state.name.text)] = StateJson(state);
    }
  }
  const BrainProgram& program = call.pack.npcs().brains;
  return Json{{"start", program.states[program.by_archetype[id].start].name},
              {"exits", ExitsJson(brain->exits)},
              {"states", std::move(states)}};
}

}  // namespace wits::studio
