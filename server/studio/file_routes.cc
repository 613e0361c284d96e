#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/lint/grouping.h"
#include "core/lint/lint.h"
#include "server/scenarios/reader.h"
#include "server/scenarios/runner.h"
#include "server/studio/answer_parts.h"
#include "server/studio/removed_names.h"
#include "server/studio/routes.h"
#include "server/studio/text_search.h"

namespace wits::studio {

WITS_JSON_FOR(Draft, Draft, it.path, it.text, it.version)

namespace {

constexpr size_t kMostDrafts = 64;
constexpr size_t kMostScenarioTicks = 500'000;

struct DraftsRequest {
  struct Sent {
    std::string path;
    std::optional<std::string> text;  // So that leaving it out empties no file.
    std::string version;

    WITS_JSON(SentDraft, path, text, version)
  };

  ListUpTo<kMostDrafts, Sent> drafts;

  WITS_JSON(DraftsRequest, drafts)
};

absl::StatusOr<std::vector<Draft>> DraftsOf(const Call& call,
                                            const DraftsRequest& request) {
  if (!call.workspace.editable()) {
    return absl::PermissionDeniedError(
        "editing needs `wits serve PACK --edit`");
  }
  std::vector<Draft> drafts;
  std::set<std::string> paths;
  for (const auto& [path, text, version] : request.drafts) {
    if (!text || !paths.insert(path).second) {
      return absl::InvalidArgumentError(
          Cat(Quoted(path), " must be given one text"));
    }
    drafts.push_back({path, *text, version});
  }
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

struct FilesAnswer {
  std::vector<std::string> paths;
  std::string stamp;  // Changes when any of them does.

  WITS_JSON(FilesAnswer, paths, stamp)
};

FilesAnswer ListFiles(const Pack& pack, const Workspace& workspace) {
  const std::vector<std::string> paths = workspace.List(pack);
  return {paths, workspace.Stamp(paths)};
}

absl::StatusOr<FilesAnswer> FilesRoute(const Call& call) {
  return ListFiles(call.pack, call.workspace);
}

struct FileRequest {
  std::string path;

  WITS_JSON(FileRequest, path)
};

absl::StatusOr<Draft> FileRoute(const Call& call, const FileRequest& request) {
  return call.workspace.Open(call.pack, request.path);
}

struct SourceRequest {
  std::string path;
  std::string revision;

  WITS_JSON(SourceRequest, path, revision)
};

struct SourceAnswer {
  std::string text;

  WITS_JSON(SourceAnswer, text)
};

// The text that a Place counts its lines in.
absl::StatusOr<SourceAnswer> SourceRoute(const Call& call,
                                         const SourceRequest& request) {
  absl::StatusOr<std::string> text =
      call.workspace.TextIn(call.pack, request.revision, request.path);
  if (!text.ok()) return text.status();
  return SourceAnswer{*std::move(text)};
}

struct SearchRequest {
  std::string search;
  DraftsRequest unsaved;

  WITS_JSON(SearchRequest, search, unsaved.drafts)
};

struct SearchAnswer {
  struct Match {
    Place place;
    std::string text;

    WITS_JSON(FoundLine, place, text)
  };

  std::vector<Match> matches;  // The first of them.
  Count total;

  WITS_JSON(SearchAnswer, matches, total)
};

void SearchFile(const Draft& file, TextSearch& search, SearchAnswer& answer) {
  constexpr size_t kMostMatches = 200;
  constexpr size_t kMostShownBytes = 300;
  int number = 0;
  for (const absl::string_view each : absl::StrSplit(file.text, '\n')) {
    const std::string_view line(each.data(), each.size());
    ++number;
    if (!search.HasAllWords(search.In(line))) continue;
    if (++answer.total.value > kMostMatches) continue;
    answer.matches.push_back(
        {{file.path, number},
         std::string(Prefix(Trim(line), kMostShownBytes))});
  }
}

// Finds the lines that have every word, in the files as the editor has them.
absl::StatusOr<SearchAnswer> SearchRoute(const Call& call,
                                         const SearchRequest& request) {
  SearchAnswer answer;
  TextSearch search(request.search);
  if (search.empty()) return answer;
  std::map<std::string, std::optional<std::string>> files;
  for (const std::string& path : call.workspace.List(call.pack)) files[path];
  for (const auto& draft : request.unsaved.drafts)
    files[draft.path] = draft.text;
  for (const auto& [path, unsaved] : files) {
    const absl::StatusOr<Draft> file =
        unsaved ? Draft{path, *unsaved} : call.workspace.Open(call.pack, path);
    if (file.ok()) SearchFile(*file, search, answer);
  }
  return answer;
}

struct CheckAnswer {
  std::vector<Diagnostic> diagnostics;
  // Those that one of the above stands for, as "and 3 more like it".
  std::vector<Diagnostic> repeats;

  WITS_JSON(CheckAnswer, diagnostics, repeats)
};

absl::StatusOr<CheckAnswer> CheckRoute(const Call& call,
                                       const DraftsRequest& request) {
  const auto drafts = DraftsOf(call, request);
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
  std::vector<Diagnostic> repeats;
  for (FoldedDiagnostic& finding : GroupRepeats(trial->loaded.diagnostics)) {
    diagnostics.push_back(std::move(finding.diagnostic));
    std::ranges::move(finding.repeats, std::back_inserter(repeats));
  }
  return CheckAnswer{Shown(std::move(diagnostics)), std::move(repeats)};
}

struct ScenarioResult {
  struct Failed {
    Place place;
    std::string message;
    std::string explanation;

    WITS_JSON(ScenarioFailure, place, message, explanation)
  };

  std::string name;
  bool ran = false;
  std::vector<Failed> failures;

  WITS_JSON(ScenarioResult, name, ran, failures)
};

struct TestAnswer {
  std::vector<ScenarioResult> scenarios;

  WITS_JSON(TestAnswer, scenarios)
};

absl::StatusOr<TestAnswer> TestRoute(const Call& call,
                                     const DraftsRequest& request) {
  const auto drafts = DraftsOf(call, request);
  if (!drafts.ok()) return drafts.status();
  absl::StatusOr<Trial> trial = call.workspace.Try(call.pack, *drafts);
  if (!trial.ok()) return trial.status();
  const std::shared_ptr<const Pack>& pack = trial->loaded.pack;
  if (pack == nullptr) return FirstError(trial->loaded.diagnostics, "");
  Diagnostics& mistakes = trial->scenario_diagnostics;
  const std::vector<Scenario> scenarios =
      ReadScenarios(trial->scenarios, *pack, mistakes);
  if (mistakes.errors() > 0) return FirstError(mistakes, "");

  TestAnswer answer;
  size_t ticks_left = kMostScenarioTicks;
  for (const Scenario& scenario : scenarios) {
    ScenarioResult& result = answer.scenarios.emplace_back();
    result.name = scenario.name.text;
    result.ran = TicksToRun(scenario) <= ticks_left;
    if (!result.ran) continue;
    ticks_left -= TicksToRun(scenario);
    for (const Failure& failure : RunScenario(pack, scenario, nullptr)) {
      result.failures.push_back(
          {PlaceOf(failure.pos, ""), failure.message, failure.explanation});
    }
  }
  return answer;
}

struct SaveAnswer {
  std::map<std::string, std::string> versions;  // By path.
  std::optional<std::string> revision;  // If any file is one that games use.

  WITS_JSON(SaveAnswer, versions, revision)
};

absl::StatusOr<SaveAnswer> SaveRoute(const Call& call,
                                     const DraftsRequest& request) {
  auto drafts = DraftsOf(call, request);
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
  const Pack& pack = *trial->loaded.pack;
  SaveAnswer answer;
  for (const Draft& draft : *drafts) {
    answer.versions[draft.path] = draft.version;
    if (pack.files().contains(draft.path)) answer.revision = pack.revision();
  }
  return answer;
}

struct MoveRequest {
  std::string path;
  std::string version;
  std::string to;

  WITS_JSON(MoveRequest, path, version, to)
};

absl::StatusOr<FilesAnswer> Move(const Call& call, const MoveRequest& request) {
  const absl::Status moved = call.workspace.Move(
      call.pack, {.path = request.path, .version = request.version},
      request.to);
  if (!moved.ok()) return moved;
  call.host.packs().ReloadNow();
  return ListFiles(*call.host.packs().Current()->pack, call.workspace);
}

absl::StatusOr<FilesAnswer> RenameRoute(const Call& call,
                                        const MoveRequest& request) {
  if (request.to.empty())
    return absl::InvalidArgumentError("the file needs a new name");
  return Move(call, request);
}

struct DeleteRequest {
  std::string path;
  std::string version;

  WITS_JSON(DeleteRequest, path, version)
};

absl::StatusOr<FilesAnswer> DeleteRoute(const Call& call,
                                        const DeleteRequest& request) {
  return Move(call, {request.path, request.version});
}

}  // namespace

Routes FileRoutes() {
  return {
      {"files", FilesRoute},   {"file", FileRoute},     {"check", CheckRoute},
      {"test", TestRoute},     {"save", SaveRoute},     {"source", SourceRoute},
      {"search", SearchRoute}, {"rename", RenameRoute}, {"delete", DeleteRoute},
  };
}

}  // namespace wits::studio
