#include "core/entry/program.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {
namespace {

void CompileZones(const ArenaSpec& spec, ExprCompiler& compiler, Arena& arena) {
  Diagnostics& diagnostics = compiler.diagnostics();
  NameMap<SourcePos> spawn_points;
  for (const ZoneSpec& zone : spec.zones) {
    std::vector<uint32_t> points;
    for (const Word& name : zone.entry_points) {
      const uint32_t point =
          diagnostics.Resolve(name, arena.point_names, "entry point");
      if (point != kNoIndex && std::ranges::count(points, point) > 0) {
        diagnostics.Error(name.pos, Cat("entry point ", Quoted(name.text),
                                        " is listed twice"));
      }
      points.push_back(point);
    }
    if (points.empty()) {
      diagnostics.Error(
          zone.name.pos,
          Cat("zone ", Quoted(zone.name.text),
              " has no entry point, so its NPCs could never leave"));
    }
    for (const Word& name : zone.spawn_points) {
      if (const auto [first, added] = spawn_points.emplace(name.text, name.pos);
          !added) {
        diagnostics.Error(
            name.pos, Cat("spawn point ", Quoted(name.text),
                          " is already listed at ", Describe(first->second)));
      }
      arena.spawn_points.push_back(
          {name.text, static_cast<uint32_t>(arena.zones.size())});
    }
    const NodeId open = compiler.Condition(
        zone.when, {.owner = zone.name.text, .scope = Scope::kWorld});
    arena.zones.push_back({zone.name.text,
                           compiler.schema().AddSymbol(zone.name.text), open,
                           points});
  }
  if (arena.spawn_points.empty()) {
    diagnostics.Error(spec.name.pos, Cat("arena ", Quoted(spec.name.text),
                                         " has no spawn point"));
  }
}

}  // namespace

ArenaProgram ArenaProgram::Compile(std::span<const ArenaSpec> specs,
                                   ExprCompiler& compiler) {
  ArenaProgram program;
  for (const ArenaSpec& spec : specs) {
    program.names_.Intern(spec.name.text);
    Arena& arena = program.arenas_.emplace_back();
    arena.max_active = compiler.Compile(
        spec.max_active, {.owner = spec.name.text, .scope = Scope::kWorld},
        FactType::kNumber, compiler.builder().Constant(kHuge));
    if (spec.approach) {
      if (spec.approach->where)
        compiler.diagnostics().Error(spec.approach->where.pos,
                                     "'approach' has no 'where'");
      arena.approach =
          compiler.CompileSearch({.archetypes = spec.approach->archetypes});
      arena.radius = spec.approach->within < kHuge ? spec.approach->within : 0;
    }
    arena.timeout = spec.timeout;
    for (const auto& [name, at, animation, within] : spec.entry_points) {
      arena.point_names.Intern(name.text);
      arena.entry_points.push_back({at, animation.text, within});
    }
    CompileZones(spec, compiler, arena);
  }
  return program;
}

}  // namespace wits
