#include "core/effects/program.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMostSpawned = 10'000;

FactId FindFact(const Word& name, std::string_view bare, Scope scope,
                ExprCompiler& compiler) {
  const Schema& schema = compiler.schema();
  const FactId fact = schema.Find(scope, bare);
  if (fact != kNoIndex) return fact;
  std::string hint =
      schema.relation_names().Contains(bare)
          ? Cat("; say whom the relation is about, as in ", bare, "(target)")
          : compiler.diagnostics().Suggest(bare, schema.FactNames(scope));
  if (schema.Find(Scope::kWorld, bare) != kNoIndex)
    hint = Cat("; did you mean 'world.", bare, "'?");
  compiler.diagnostics().Error(name.pos,
                               Cat("unknown fact ", Quoted(name.text), hint),
                               UndefinedName(bare));
  return kNoIndex;
}

bool IsSettable(FactId fact, const Word& name, ExprCompiler& compiler) {
  if (fact == kNoIndex) return false;
  const FactInfo& info = compiler.schema().fact(fact);
  if (info.writer != Writer::kMemory) {
    compiler.diagnostics().Error(
        name.pos,
        Cat("a pack can only set a fact that has 'memory: true', and ",
            Quoted(name.text), " does not"));
  } else if (info.type == FactType::kEntities) {
    compiler.diagnostics().Error(
        name.pos, "a pack cannot set a set of entities; use a relation");
  } else {
    return true;
  }
  return false;
}

// What a key of `set` writes. A fact's name need not be one that parses.
std::optional<Effects::Assignment> CompileDestination(const Word& key,
                                                      const ExprSite& site,
                                                      ExprCompiler& compiler) {
  constexpr std::string_view kWorld = "world.";
  const bool of_world = StartsWithIgnoringCase(key.text, kWorld);
  const Scope scope = of_world ? Scope::kWorld : Scope::kEntity;
  const std::string bare = key.text.substr(of_world ? kWorld.size() : 0);
  Effects::Assignment assignment;
  if (bare.find_first_of(".(") == std::string::npos ||
      compiler.schema().Find(scope, bare) != kNoIndex) {
    assignment.fact = FindFact(key, bare, scope, compiler);
  } else {
    const std::optional<Expr> read =
        compiler.Compile({key.text, key.pos, /*verbatim=*/false}, site);
    if (!read) return std::nullopt;
    const ExprBuilder& builder = compiler.builder();
    const Node& node = builder.node(read->type == FactType::kPosition
                                        ? builder.Axis(read->node, 0)
                                        : read->node);
    assignment = {
        .fact = read->fact, .owner = node.inputs[0], .about = node.inputs[1]};
    if (node.op == Op::kRelation && key.text.ends_with(')')) {
      assignment.relation = node.index;
      return assignment;
    }
    if (assignment.fact == kNoIndex) {
      compiler.diagnostics().Error(
          key.pos, Cat("'set' writes a fact or a relation, and ",
                       Quoted(key.text), " is neither"));
    }
  }
  if (!IsSettable(assignment.fact, key, compiler)) return std::nullopt;
  if (compiler.schema().fact(assignment.fact).scope == Scope::kWorld)
    assignment.owner = compiler.builder().Constant(kWorldRow);
  return assignment;
}

// Nothing for `none`.
std::optional<Expr> CompileValue(const FactInfo& info, const ExprSpec& spec,
                                 const ExprSite& site, ExprCompiler& compiler) {
  if (compiler.MeansNone(info, spec)) return std::nullopt;
  const FactType type = info.type;  // Compiling may move the schema's facts.
  return Expr{compiler.CompileValueOf(info, spec, site), type};
}

void CompileSet(const EffectsSpec& spec, const ExprSite& site,
                ExprCompiler& compiler, Effects& effects) {
  const Schema& schema = compiler.schema();
  for (const auto& [key, value] : spec.set) {
    std::optional<Effects::Assignment> assignment =
        CompileDestination(key, site, compiler);
    if (!assignment) continue;
    const RelationId relation = assignment->relation;
    assignment->value =
        CompileValue(relation == kNoIndex ? schema.fact(assignment->fact)
                                          : schema.relation(relation).value,
                     value, site, compiler);
    effects.reaches_others |=
        assignment->owner != kSelfNode ||
        (relation != kNoIndex && schema.relation(relation).shared);
    effects.set.push_back(*assignment);
  }
}

Effects::Signal CompileSignal(const SignalSpec& spec, const ExprSite& site,
                              ExprCompiler& compiler) {
  Effects::Signal signal{.name = spec.name.text};
  if (spec.to) {
    signal.to = compiler.CompileSelection(spec.to, site, "'to'");
    signal.text = Cat("the signal ", Quoted(signal.name), " at ",
                      Describe(spec.name.pos));
  }
  if (signal.to && signal.to->set.kind == SetRef::Kind::kGroup &&
      signal.to->node == kSelfNode)
    signal.to.reset();
  for (const auto& [name, text] : spec.facts) {
    const std::optional<Expr> value = compiler.Compile(text, site);
    if (EqualsIgnoringCase(name.text, "from")) {
      compiler.diagnostics().Error(
          name.pos, "a signal's 'from' is its sender; choose another name");
    } else if (value && value->type == FactType::kEntities) {
      compiler.diagnostics().Error(text.pos, "a signal's fact cannot be a set");
    } else if (value) {
      signal.facts.push_back({name.text, *value});
    }
  }
  return signal;
}

Effects::Spawning CompileSpawn(const SpawnSpec& spec, const ExprSite& site,
                               ExprCompiler& compiler) {
  Diagnostics& diagnostics = compiler.diagnostics();
  ExprBuilder& builder = compiler.builder();
  const Schema& schema = compiler.schema();
  const auto resolve = [&](const Word& name, const NameTable& names,
                           std::string_view kind) {
    return name ? diagnostics.Resolve(name, names, kind) : kNoIndex;
  };
  const Amount count = compiler.CompileAmount(spec.count, site);
  if (count.fixed > kMostSpawned) {
    diagnostics.Error(
        spec.count.is.pos,
        Cat("the 'count' of this spawn may be ", kMostSpawned, " at most"));
  }
  Effects::Spawning spawning{
      .arena = resolve(spec.arena, builder.program().names.arenas, "arena"),
      .archetype = resolve(spec.archetype, schema.archetypes(), "archetype"),
      .group = spec.group.text,
      .count = builder.NodeOf(count)};
  for (const auto& [name, text] : spec.set) {
    const FactId fact = FindFact(name, name.text, Scope::kEntity, compiler);
    if (!IsSettable(fact, name, compiler)) continue;
    if (const std::optional<Expr> value =
            CompileValue(schema.fact(fact), text, site, compiler))
      spawning.memory.push_back({schema.fact(fact).name, *value});
  }
  return spawning;
}

}  // namespace

Effects Effects::Compile(const EffectsSpec& spec, ExprSite site,
                         ExprCompiler& compiler) {
  site.every_tick = false;
  site.choosing = false;
  Effects effects{.say = spec.say.text, .reaches_others = !spec.spawns.empty()};
  CompileSet(spec, site, compiler, effects);
  effects.signal = CompileSignal(spec.signal, site, compiler);
  for (const SpawnSpec& spawn : spec.spawns)
    effects.spawns.push_back(CompileSpawn(spawn, site, compiler));
  return effects;
}

void Effects::ForEachNode(absl::FunctionRef<void(NodeId&)> use) {
  for (Assignment& assignment : set) {
    use(assignment.owner);
    use(assignment.about);
    if (assignment.value) use(assignment.value->node);
  }
  if (signal.to) {
    use(signal.to->node);
    use(signal.to->where);
  }
  for (Named& fact : signal.facts) use(fact.value.node);
  for (Spawning& spawning : spawns) {
    use(spawning.count);
    for (Named& fact : spawning.memory) use(fact.value.node);
  }
}

}  // namespace wits
