#include "server/import/import.h"

#include <string>
#include <variant>

#include "core/base/text.h"
#include "server/import/curvature_reader.h"
#include "server/import/pack_names.h"
#include "server/import/pack_writer.h"
#include "server/import/snake_case.h"
#include "server/scenarios/recorder.h"

namespace wits {
namespace {

using Project = CurvatureProject;

// Everyone weighs everyone, so the cost grows with the square of this.
constexpr size_t kMostMembers = 1000;

EntityUpdate EntityOf(const Project::Member& member, EntityId id,
                      const PackNames& names) {
  EntityUpdate entity{
      .id = id,
      .archetype = member.archetype ? names.archetypes[*member.archetype]
                                    : names.location,
      .facts = {{"x", Widen(member.x)}, {"y", Widen(member.y)}}};
  for (const auto& [record, value] : member.properties) {
    const PackNames::Fact& fact = names.facts[record];
    if (fact.name.empty()) continue;
    const auto* text = std::get_if<std::string>(&value);
    entity.facts.push_back(
        {fact.name, text != nullptr ? Value(fact.symbol_of.at(*text))
                                    : Value(Widen(std::get<float>(value)))});
  }
  return entity;
}

absl::StatusOr<std::string> ScenarioText(
    const Project::Scenario& scenario, const PackNames& names,
    const std::shared_ptr<const Pack>& pack, Diagnostics& diagnostics) {
  if (scenario.members.size() > kMostMembers) {
    return absl::InvalidArgumentError(
        Cat("it has more than ", kMostMembers, " agents and locations"));
  }
  Situation situation{.name = scenario.name ? scenario.name.text : "scenario"};
  Tick& tick = situation.steps.emplace_back().tick;
  UniqueNames entity_names("agent");
  entity_names.Reserve("none");
  for (const Project::Member& member : scenario.members) {
    const EntityId id = tick.entities.size() + 1;
    tick.entities.push_back(EntityOf(member, id, names));
    situation.entity_names[id] = entity_names.Take(member.name.text);
    if (member.archetype) situation.watched.push_back(id);
    if (member.starts_at_random) {
      diagnostics.Warning(member.name.pos,
                          Cat(Quoted(member.name.text),
                              " starts at a random spot; its scenario here "
                              "puts it at the middle of that area"));
    }
  }
  if (situation.watched.empty())
    return absl::InvalidArgumentError("it has no agent with an archetype");
  return RecordScenario(pack, situation);
}

}  // namespace

std::optional<ImportedPack> ImportCurvature(std::string_view file,
                                            std::string_view bytes,
                                            Diagnostics& diagnostics) {
  const Project project = ReadCurvatureProject(file, bytes, diagnostics);
  if (diagnostics.errors() > 0) return std::nullopt;
  const PackNames names(project, diagnostics);
  ImportedPack imported{.files = WritePackFiles(project, names, diagnostics)};

  const LoadedPack loaded = LoadPack(imported.files);
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    if (each.level != Level::kError) continue;
    diagnostics.Error({file}, Cat("the project does not fit in a pack: ",
                                  each.file, ": ", each.message));
    return std::nullopt;
  }
  imported.pack = loaded.pack;

  UniqueNames file_names("scenario");
  for (const Project::Scenario& scenario : project.scenarios) {
    const absl::StatusOr<std::string> text =
        ScenarioText(scenario, names, loaded.pack, diagnostics);
    if (!text.ok()) {
      diagnostics.Warning(scenario.name.pos,
                          Cat("the scenario ", Quoted(scenario.name.text),
                              " is left out: ", text.status().message()));
      continue;
    }
    ++imported.scenarios;
    imported
        .files[Cat("tests/", file_names.Take(scenario.name.text), ".yaml")] =
        "# The start of a Curvature scenario. It expects what this pack chose "
        "when it was imported.\n" +
        *text;
  }
  return imported;
}

}  // namespace wits
