#include <algorithm>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/lint/grouping.h"
#include "core/lint/lint.h"
#include "server/scenarios/reader.h"
#include "server/scenarios/runner.h"
#include "server/studio/removed_names.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kMostDrafts = 64;
constexpr size_t kMostScenarioTicks = 500'000;

absl::StatusOr<std::vector<Draft>> ReadDrafts(const Call& call) {
  if (!call.workspace.editable()) {
    return absl::PermissionDeniedError(
        "editing needs `wits serve PACK --edit`");
  }
  std::vector<Draft> drafts;
  std::set<std::string> paths;
  for (const Arguments& each : call.args.Objects("drafts", kMostDrafts)) {
    drafts.push_back(
        {each.Text("path"), each.Text("text"), each.Text("version")});
    if (!each.Has("text") || !paths.insert(drafts.back().path).second) {
      return absl::InvalidArgumentError(
          Cat(Quoted(drafts.back().path), " must be given one text"));
    }
  }
  if (!call.args.status().ok()) return call.args.status();
  return drafts;
}

// A mistake in a scenario stops only a save of its own file, so that a name can
// change in the pack first.
void CheckScenarios(std::span<const Draft> drafts, Trial& trial) {
  LoadedPack& loaded = trial.loaded;
  if (loaded.pack == nullptr) return;
  ReadScenarios(trial.scenarios, *loaded.pack, trial.scenario_diagnostics);
  for (const Diagnostic& each : trial.scenario_diagnostics.all()) {
    const SourcePos pos{each.file, each.line, each.column};
    if (each.level == Level::kError &&
        std::ranges::count(drafts, each.file, &Draft::path) > 0) {
      loaded.diagnostics.Error(pos, each.message);
      loaded.pack = nullptr;
    } else {
      loaded.diagnostics.Warning(pos, each.message, each.topic);
    }
  }
}

size_t TicksToRun(const Scenario& scenario) {
  size_t ticks = 0;
  for (const ScenarioStep& step : scenario.steps) ticks += step.ticks;
  return ticks * scenario.seeds;
}

}  // namespace

Answer FilesRoute(const Call& call) {
  const std::vector<std::string> paths = call.workspace.List(call.pack);
  return Json{{"paths", paths}, {"stamp", call.workspace.Stamp(paths)}};
}

Answer FileRoute(const Call& call) {
  const auto draft = call.workspace.Open(call.pack, call.args.Text("path"));
  if (!draft.ok()) return draft.status();
  return Json{{"path", draft->path},
              {"text", draft->text},
              {"version", draft->version}};
}

Answer CheckRoute(const Call& call) {
  const auto drafts = ReadDrafts(call);
  if (!drafts.ok()) return drafts.status();
  const auto saved = call.workspace.Written(call.pack);
  if (!saved.ok()) return saved.status();
  PackSpecs specs;
  absl::StatusOr<Trial> trial = call.workspace.Try(call.pack, *drafts, &specs);
  if (!trial.ok()) return trial.status();
  trial->loaded = WithChecks(std::move(trial->loaded), specs);
  std::vector<Diagnostic> diagnostics;
  if (trial->loaded.pack != nullptr) {
    // Never folded, as each is a place to mend.
    const Diagnostics removed =
        FindRemovedNames((*saved)->ever_given, specs, trial->scenarios);
    diagnostics.assign(removed.all().begin(), removed.all().end());
  }
  CheckScenarios(*drafts, *trial);
  for (Finding& finding : GroupRepeats(trial->loaded.diagnostics)) {
    diagnostics.push_back(std::move(finding.diagnostic));
  }
  return Json{{"diagnostics", DiagnosticsJson(std::move(diagnostics))}};
}

Answer TestRoute(const Call& call) {
  const auto drafts = ReadDrafts(call);
  if (!drafts.ok()) return drafts.status();
  absl::StatusOr<Trial> trial = call.workspace.Try(call.pack, *drafts);
  if (!trial.ok()) return trial.status();
  const std::shared_ptr<const Pack>& pack = trial->loaded.pack;
  if (pack == nullptr) return FirstError(trial->loaded.diagnostics, "");
  Diagnostics& mistakes = trial->scenario_diagnostics;
  const std::vector<Scenario> scenarios =
      ReadScenarios(trial->scenarios, *pack, mistakes);
  if (mistakes.errors() > 0) return FirstError(mistakes, "");

  Json results = Json::array();
  size_t ticks_left = kMostScenarioTicks;
  for (const Scenario& scenario : scenarios) {
    const bool runs = TicksToRun(scenario) <= ticks_left;
    Json failures = Json::array();
    if (runs) {
      ticks_left -= TicksToRun(scenario);
      for (const Failure& failure : RunScenario(pack, scenario, nullptr)) {
        failures.push_back({{"place", PlaceJson(failure.pos)},
                            {"message", failure.message},
                            {"explanation", failure.explanation}});
      }
    }
    results.push_back({{"name", scenario.name.text},
                       {"ran", runs},
                       {"failures", std::move(failures)}});
  }
  return Json{{"scenarios", std::move(results)}};
}

Answer SaveRoute(const Call& call) {
  auto drafts = ReadDrafts(call);
  if (!drafts.ok()) return drafts.status();
  absl::StatusOr<Trial> trial = call.workspace.Try(call.pack, *drafts);
  if (!trial.ok()) return trial.status();
  CheckScenarios(*drafts, *trial);
  if (trial->loaded.pack == nullptr) {
    return FirstError(trial->loaded.diagnostics, "nothing was saved: ");
  }
  const absl::Status saved = call.workspace.Save(call.pack, *drafts);
  if (!saved.ok()) return saved;
  call.host.packs().ReloadNow();
  Json versions = Json::object();
  const Pack& pack = *trial->loaded.pack;
  Json revision;
  for (const Draft& draft : *drafts) {
    versions[draft.path] = draft.version;
    if (pack.files().contains(draft.path)) revision = pack.revision();
  }
  return Json{{"versions", std::move(versions)},
              {"revision", std::move(revision)}};
}

}  // namespace wits::studio
