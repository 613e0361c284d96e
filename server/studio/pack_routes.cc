#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/text.h"
#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"
#include "server/studio/sandbox.h"

namespace wits {

constexpr auto kFactTypeNames = std::to_array<std::string_view>(
    {"number", "bool", "symbol", "entity", "entities", "position"});
WITS_JSON_ENUM(FactType, FactType, kFactTypeNames)

}  // namespace wits

namespace wits::studio {
namespace {

std::optional<float> Bound(float bound) {
  return std::abs(bound) < kHuge ? std::optional(bound) : std::nullopt;
}

// A number, or the text of the expression that stands for one.
using NumberView = std::variant<double, std::string>;

NumberView ViewOf(const NumberSpec& number) {
  return number.is ? NumberView(number.is.text) : NumberView(number.value);
}

// What a fact starts as; without an archetype, for all that do not set it.
Value DefaultOf(ArchetypeId archetype, FactId id, const Schema& schema) {
  const float value = schema.Default(archetype, id);
  if (std::isnan(value)) return {};
  switch (schema.fact(id).type) {
    case FactType::kPosition:
      return Position{value, schema.Default(archetype, schema.AxisOf(id, 1)),
                      schema.Default(archetype, schema.AxisOf(id, 2))};
    case FactType::kNumber:
      return Widen(value);
    case FactType::kBool:
      return value > 0;
    case FactType::kSymbol:
      return schema.symbols()[static_cast<SymbolId>(value)];
    default:
      return {};
  }
}

// The engine's own columns have no name that a game or an author could use.
bool IsNamed(FactId id, const Schema& schema) {
  const FactInfo& fact = schema.fact(id);
  return schema.Find(fact.scope, fact.name) == id;
}

struct FactView {
  std::string name;
  bool world = false;
  FactType type = FactType::kNumber;
  bool sent = false;      // By the game, rather than worked out by the pack.
  bool settable = false;  // In the sandbox.
  bool built_in = false;
  std::optional<float> low, high;
  Value initial;
  std::vector<std::string> values;

  WITS_JSON(Fact, name, world, type, sent, settable, Keyed("builtIn", built_in),
            low, high, initial, values)
};

FactView ViewOf(FactId id, const Schema& schema) {
  const FactInfo& fact = schema.fact(id);
  FactView view{.name = fact.name,
                .world = fact.scope == Scope::kWorld,
                .type = fact.type,
                .sent = fact.writer == Writer::kGame,
                .settable = SceneCanSet(fact),
                .built_in = id < kBuiltInFactCount,
                .low = Bound(fact.low),
                .high = Bound(fact.high),
                .initial = DefaultOf(kNoIndex, id, schema)};
  for (const SymbolId symbol : fact.symbols)
    view.values.push_back(schema.symbols()[symbol]);
  return view;
}

struct RelationView {
  std::string name;
  Place place;
  FactType type = FactType::kNumber;
  std::optional<float> low, high;
  std::string initial, each, is, per_second;  // Expressions, or empty.
  std::optional<Seconds> forget;
  uint32_t keep = 0;
  bool shared = false;

  WITS_JSON(Relation, name, place, type, low, high, initial, each, is,
            Keyed("perSecond", per_second), forget, keep, shared)
};

RelationView ViewOf(const RelationSpec& spec, const Pack& pack) {
  const Schema& schema = pack.schema();
  const Word& name = spec.value.name;
  const FactInfo& info =
      schema.relation(schema.relation_names().Find(name.text)).value;
  return {.name = name.text,
          .place = PlaceOf(name.pos, pack.revision()),
          .type = info.type,
          .low = Bound(info.low),
          .high = Bound(info.high),
          .initial = spec.initial.text,
          .each = spec.each.search ? "a search" : spec.each.is.text,
          .is = spec.value.is.text,
          .per_second = spec.value.per_second.text,
          .forget =
              spec.forget == kNever ? std::nullopt : std::optional(spec.forget),
          .keep = spec.keep,
          .shared = spec.shared};
}

std::vector<NamedValue> DefaultsOf(ArchetypeId archetype,
                                   const Schema& schema) {
  std::vector<NamedValue> defaults;
  for (FactId id = 0; id < schema.fact_count(); ++id) {
    if (!IsNamed(id, schema)) continue;
    Value value = DefaultOf(archetype, id, schema);
    if (value != DefaultOf(kNoIndex, id, schema))
      defaults.push_back({schema.fact(id).name, std::move(value)});
  }
  return defaults;
}

struct SheetEntryView {
  std::string tactic;
  NumberView weight;
  std::optional<double> share;  // None is fixed if a weight is an expression.
  Place place;
  // The archetype in which it is written. Empty if that is done outside them.
  std::string writer;

  WITS_JSON(SheetEntry, tactic, weight, share, place, writer)
};

// Says where a weight is written. Those who have it by `extends` or by an alias
// all have it at one position, which is within the last of them to start
// before it.
class SheetWriters {
 public:
  explicit SheetWriters(std::span<const ArchetypeSpec> archetypes) {
    for (const auto& archetype : archetypes) {
      const Spot start = SpotOf(archetype.name.pos);
      for (const SheetEntrySpec& entry : archetype.sheet) {
        const SourcePos pos = entry.tactic.pos;
        if (pos.file != archetype.name.pos.file || SpotOf(pos) < start)
          continue;
        const Word*& writer = writers_[SpotOf(pos)];
        if (writer == nullptr || SpotOf(writer->pos) < start)
          writer = &archetype.name;
      }
    }
  }

  std::string Of(const SheetEntrySpec& entry) const {
    const auto found = writers_.find(SpotOf(entry.tactic.pos));
    return found != writers_.end() ? found->second->text : "";
  }

 private:
  using Spot = std::tuple<std::string_view, int, int>;

  static Spot SpotOf(SourcePos pos) { return {pos.file, pos.line, pos.column}; }

  std::map<Spot, const Word*> writers_;
};

std::vector<SheetEntryView> SheetOf(const ArchetypeSpec& archetype,
                                    const Pack& pack,
                                    const SheetWriters& writers) {
  const NpcProgram& npcs = pack.npcs();
  const NameTable& names = npcs.options.names();
  const auto drawn = [&](const SheetEntrySpec& entry) {
    return npcs.options[names.Find(entry.tactic.text)].rank <= archetype.rank;
  };
  double total = 0;
  bool varies = false;
  for (const SheetEntrySpec& entry : archetype.sheet) {
    if (!drawn(entry)) continue;
    total += entry.weight.value;
    varies |= bool{entry.weight.is};
  }
  const auto share = [&](const SheetEntrySpec& entry) -> std::optional<double> {
    if (drawn(entry) && varies) return std::nullopt;
    return drawn(entry) && total > 0 ? entry.weight.value / total : 0;
  };
  std::vector<SheetEntryView> sheet;
  for (const SheetEntrySpec& entry : archetype.sheet) {
    sheet.push_back({.tactic = names[names.Find(entry.tactic.text)],
                     .weight = ViewOf(entry.weight),
                     .share = share(entry),
                     .place = PlaceOf(entry.tactic.pos, pack.revision()),
                     .writer = writers.Of(entry)});
  }
  return sheet;
}

// Those that any of its states offers.
std::vector<std::string> BehaviorsOf(ArchetypeId archetype,
                                     const NpcProgram& npcs) {
  std::set<std::string> names;
  for (const auto& [name, state] : npcs.brains.by_archetype[archetype].states) {
    for (const Offering& offering :
         npcs.brains.states[state].repertoire.offerings) {
      if (offering.kind != Option::Kind::kBehavior) continue;
      for (const Listing& member : offering.members)
        names.insert(npcs.options[member.option].name);
    }
  }
  return {names.begin(), names.end()};
}

struct ArchetypeView {
  std::string name;
  bool npc = false;
  float rank = 0;
  std::string brain;
  std::vector<std::string> behaviors;
  std::vector<SheetEntryView> sheet;
  std::vector<NamedValue> defaults;

  WITS_JSON(Archetype, name, npc, rank, brain, behaviors, sheet, defaults)
};

ArchetypeView ViewOf(const ArchetypeSpec& archetype, ArchetypeId id,
                     const Pack& pack, const SheetWriters& writers) {
  return {.name = archetype.name.text,
          .npc = pack.npcs().brains.by_archetype[id].start != kNoIndex,
          .rank = archetype.rank,
          .brain = archetype.brain.text,
          .behaviors = BehaviorsOf(id, pack.npcs()),
          .sheet = SheetOf(archetype, pack, writers),
          .defaults = DefaultsOf(id, pack.schema())};
}

struct ConsiderationView {
  std::string input;
  // If either is an expression. The shape then takes the input's share of them,
  // from 0 to 1.
  std::optional<std::array<NumberView, 2>> bounds;
  Transfer shape;

  WITS_JSON(Consideration, input, bounds, shape.low, shape.high, shape.wrap,
            shape.curve)
};

ConsiderationView ViewOf(const ConsiderationSpec& spec) {
  ConsiderationView view{
      .input = spec.input.text,
      .shape = {spec.range.low, spec.range.high, spec.wrap, spec.curve}};
  if (spec.bounds)
    view.bounds = {ViewOf((*spec.bounds)[0]), ViewOf((*spec.bounds)[1])};
  return view;
}

struct BehaviorView {
  std::string name;
  Place place;
  NumberView weight;
  std::string when;
  bool targeted = false;
  std::vector<ConsiderationView> considerations;

  WITS_JSON(Behavior, name, place, weight, when, targeted, considerations)
};

BehaviorView ViewOf(const BehaviorSpec& behavior, const Pack& pack) {
  const OptionSpec& option = behavior.option;
  BehaviorView view{.name = option.name.text,
                    .place = PlaceOf(option.name.pos, pack.revision()),
                    .weight = ViewOf(behavior.weight),
                    .when = option.when.text,
                    .targeted = option.targets || option.ring};
  for (const ConsiderationSpec& each : behavior.considerations)
    view.considerations.push_back(ViewOf(each));
  return view;
}

struct TacticView {
  std::string name;
  Place place;
  float rank = 0;

  WITS_JSON(Tactic, name, place, rank)
};

enum class Axis : uint8_t { kY, kZ };
constexpr auto kAxisNames = std::to_array<std::string_view>({"y", "z"});
WITS_JSON_ENUM(Axis, Axis, kAxisNames)

struct PackView {
  std::string revision;
  Axis ground = Axis::kY;  // The one that lies on the ground beside x.
  std::vector<FactView> facts;
  std::vector<RelationView> relations;
  std::vector<ArchetypeView> archetypes;
  std::vector<BehaviorView> behaviors;
  std::vector<TacticView> tactics;
  std::vector<std::string> concepts;

  WITS_JSON(Pack, revision, ground, facts, relations, archetypes, behaviors,
            tactics, concepts)
};

absl::StatusOr<PackView> PackRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const Schema& schema = call.pack.schema();
  const NpcSpec& spec = (*written)->specs.npcs;
  const auto concepts = call.pack.responses().concept_names().names();
  PackView view{.revision = call.pack.revision(),
                .ground = schema.ground_axis() == 1 ? Axis::kY : Axis::kZ,
                .concepts = {concepts.begin(), concepts.end()}};
  for (FactId id = 0; id < schema.fact_count(); ++id) {
    if (IsNamed(id, schema)) view.facts.push_back(ViewOf(id, schema));
  }
  for (const RelationSpec& each : (*written)->specs.relations)
    view.relations.push_back(ViewOf(each, call.pack));
  const SheetWriters writers(spec.archetypes);
  for (ArchetypeId id = 0; id < spec.archetypes.size(); ++id)
    view.archetypes.push_back(
        ViewOf(spec.archetypes[id], id, call.pack, writers));
  for (const BehaviorSpec& each : spec.behaviors)
    view.behaviors.push_back(ViewOf(each, call.pack));
  for (const TacticSpec& each : spec.tactics) {
    const Word& name = each.option.name;
    view.tactics.push_back(
        {name.text, PlaceOf(name.pos, view.revision), each.rank});
  }
  return view;
}

struct ExitView {
  std::string go;
  std::string when;

  WITS_JSON(Exit, go, when)
};

ExitView ViewOf(const ExitSpec& exit, const char* unconditional = "otherwise") {
  return {exit.go.text, exit.when ? exit.when.text : unconditional};
}

enum class StateKind : uint8_t { kResting, kDecision, kEntry };
constexpr auto kStateKindNames =
    std::to_array<std::string_view>({"resting", "decision", "entry"});
WITS_JSON_ENUM(StateKind, StateKind, kStateKindNames)

struct StateView {
  std::string name;
  Place place;
  StateKind kind = StateKind::kResting;
  std::vector<std::string> does;  // Its options, or else its job.
  std::string fallback;           // The job for when no option is eligible.
  std::vector<ExitView> exits;    // Its own, which follow the brain's.
  bool has_outcomes = false;      // `done` or `failed` is among them.

  WITS_JSON(BrainState, name, place, kind, does, fallback, exits,
            Keyed("hasOutcomes", has_outcomes))
};

StateView ViewOf(const StateSpec& state, const Pack& pack) {
  StateView view{.name = state.name.text,
                 .place = PlaceOf(state.name.pos, pack.revision()),
                 .kind = state.decide  ? StateKind::kDecision
                         : state.entry ? StateKind::kEntry
                                       : StateKind::kResting};
  if (state.sheet) view.does.emplace_back("its sheet");
  for (const Word& name : state.tactics) view.does.push_back(name.text);
  for (const Word& name : state.behaviors) view.does.push_back(name.text);
  if (!view.does.empty()) {
    view.fallback = state.job.text;
  } else if (state.job) {
    view.does.push_back(state.job.text);
  }
  view.has_outcomes = state.done || state.failed;
  if (state.done) view.exits.push_back(ViewOf(*state.done, "done"));
  if (state.failed) view.exits.push_back(ViewOf(*state.failed, "failed"));
  for (const ExitSpec& exit : state.decide ? *state.decide : state.exits)
    view.exits.push_back(ViewOf(exit));
  return view;
}

struct BrainRequest {
  std::string archetype;

  WITS_JSON(BrainRequest, archetype)
};

struct BrainView {
  std::string start;
  std::vector<ExitView> exits;
  std::vector<StateView> states;

  WITS_JSON(Brain, start, exits, states)
};

absl::StatusOr<BrainView> BrainRoute(const Call& call,
                                     const BrainRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const NpcSpec& spec = (*written)->specs.npcs;
  const ArchetypeId id =
      call.pack.schema().archetypes().Find(request.archetype);
  const auto brain =
      std::ranges::find_if(spec.brains, [&](const BrainSpec& each) {
        return id != kNoIndex &&
               EqualsIgnoringCase(each.name.text,
                                  spec.archetypes[id].brain.text);
      });
  if (brain == spec.brains.end()) {
    return absl::NotFoundError(Cat(Quoted(request.archetype), " has no brain"));
  }
  const BrainProgram& program = call.pack.npcs().brains;
  BrainView view{.start = program.states[program.by_archetype[id].start].name};
  for (const ExitSpec& exit : brain->exits) view.exits.push_back(ViewOf(exit));
  // An archetype's own states replace those of its brain.
  NameTable names;
  for (const auto* list : {&brain->states, &spec.archetypes[id].states}) {
    for (const StateSpec& state : *list) {
      const size_t index = names.Intern(state.name.text);
      view.states.resize(names.size());
      view.states[index] = ViewOf(state, call.pack);
    }
  }
  return view;
}

// How far the pack being served has got among the connected games.
struct Reach {
  std::string revision;
  Count games;
  Count waiting;  // For their next tick.
  Count refused;  // They could not move to it, and stay on an older one.

  WITS_JSON(Reach, revision, games, waiting, refused)
};

absl::StatusOr<Reach> ReachRoute(const Call& call) {
  Reach reach{.revision = call.pack.revision()};
  for (const std::shared_ptr<LiveSession>& session : call.host.List()) {
    ++reach.games.value;
    if (session->Refused(call.served)) {
      ++reach.refused.value;
    } else if (session->pack()->revision() != reach.revision) {
      ++reach.waiting.value;
    }
  }
  return reach;
}

}  // namespace

Routes PackRoutes() {
  return {
      {"reach", ReachRoute},
      {"pack", PackRoute},
      {"brain", BrainRoute},
  };
}

}  // namespace wits::studio
