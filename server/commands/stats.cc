#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/progress.h"
#include "server/commands/recordings.h"
#include "server/commands/text_table.h"
#include "server/stats/survey.h"

namespace wits {
namespace {

constexpr const char* kHeadings[] = {"Dithering",
                                     "Options that never ran",
                                     "NPCs that stood idle",
                                     "Orders that keep failing",
                                     "Lines that were dropped",
                                     "Lines that repeat"};
static_assert(std::size(kHeadings) == std::size(kFindingKinds));

constexpr size_t kShownOfAKind = 5;

struct StatsOptions {
  std::vector<std::string> recordings;
  bool all = false;
  bool json = false;
};

absl::Status Add(const std::string& path, Survey& survey, Progress& progress,
                 size_t before, size_t of) {
  progress.Clear();
  const auto recording = OpenRecording(path);
  if (!recording.ok()) return recording.status();
  if (auto range = survey.Begin(*recording); !range.ok()) return range.status();
  while (true) {
    const absl::StatusOr<bool> more = survey.Step();
    if (!more.value_or(false)) return more.status();
    progress.Show("counting", (static_cast<double>(before) + survey.done()) /
                                  static_cast<double>(of));
  }
}

absl::StatusOr<Statistics> Take(const std::vector<std::string>& paths) {
  Survey survey;
  Progress progress;
  for (size_t i = 0; i < paths.size(); ++i) {
    const absl::Status added = Add(paths[i], survey, progress, i, paths.size());
    if (!added.ok()) return AboutRecording("read", paths[i], added);
  }
  return survey.Finish();
}

std::string ForAShell(const std::string& word) {
  const bool plain = std::ranges::all_of(word, [](char c) {
    return absl::ascii_isalnum(c) ||
           std::string_view("_-+./:@").find(c) != std::string_view::npos;
  });
  return plain ? word
               : Cat("'", absl::StrReplaceAll(OneLine(word), {{"'", "'\\''"}}),
                     "'");
}

// By its time, rounded up to a millisecond, wherever that is sure to give the
// very tick. `wits explain` allows a time to be off by a part in ten million.
std::string FlagFor(const Moment& moment, Seconds shortest_tick) {
  const Seconds slack = std::abs(moment.time) * 1e-7;
  if (!(shortest_tick > 0.001 + 2 * slack))
    return Cat("--tick ", moment.tick.value);
  const Seconds up = std::ceil((moment.time - slack / 2) * 1000) / 1000;
  return Cat("--at ", FormatSeconds(up));
}

void PrintFindings(const Statistics& stats, const StatsOptions& options) {
  if (stats.findings.empty()) std::cout << "\nNothing looks wrong.\n";
  for (size_t kind = 0; kind < std::size(kHeadings); ++kind) {
    const auto found = std::ranges::equal_range(
        stats.findings, static_cast<FindingKind>(kind), {}, &Finding::kind);
    if (found.empty()) continue;
    std::cout << '\n' << kHeadings[kind] << '\n';
    const size_t shown =
        options.all ? found.size() : std::min(found.size(), kShownOfAKind);
    for (const Finding& finding : std::span(found).first(shown)) {
      const Moment& moment = finding.moment;
      std::cout << "  " << finding.text << "\n    wits explain "
                << ForAShell(options.recordings[moment.recording]) << ' '
                << FlagFor(moment, stats.shortest_tick) << " --id " << moment.id
                << (finding.why_not.empty() ? "" : " --why-not ")
                << ForAShell(finding.why_not) << '\n';
    }
    if (shown < found.size())
      std::cout << "  --all shows " << found.size() - shown << " more.\n";
  }
}

void PrintTables(const Statistics& stats) {
  TextTable options = {
      {"archetype", "option", "starts", "share", "median", "flips"}};
  for (const OptionStats& row : stats.options) {
    options.push_back({row.archetype, row.option, Cat(row.starts.value),
                       absl::StrFormat("%.1f%%", 100 * row.share),
                       absl::StrFormat("%.2f s", row.median_seconds),
                       Cat(row.flips.value)});
  }
  if (options.size() > 1) PrintTable(options, 2, std::cout << '\n');

  TextTable concepts = {
      {"concept", "asked", "spoken", "dropped", "busy", "no rule"}};
  for (const ConceptStats& row : stats.concepts) {
    concepts.push_back({row.topic, Cat(row.asked.value), Cat(row.spoken.value),
                        Cat(row.dropped.value), Cat(row.busy.value),
                        Cat(row.unmatched.value)});
  }
  if (concepts.size() > 1) PrintTable(concepts, 1, std::cout << '\n');
}

absl::Status PrintStats(const StatsOptions& options) {
  const absl::StatusOr<Statistics> stats = Take(options.recordings);
  if (!stats.ok()) return stats.status();
  if (stats->differing_ticks > 0) {
    std::cerr << "wits: this version decides "
              << Plural(stats->differing_ticks, "tick")
              << " otherwise than was recorded, so dropped lines are an "
                 "estimate\n";
  }
  if (options.json) {
    std::cout << PrintJson(*stats) << '\n';
    return absl::OkStatus();
  }
  std::cout << Plural(stats->ticks, "tick") << " over "
            << FormatSeconds(std::round(stats->seconds * 10) / 10) << " s, in "
            << Plural(options.recordings.size(), "recording") << ".\n";
  PrintFindings(*stats, options);
  PrintTables(*stats);
  return absl::OkStatus();
}

}  // namespace

Action DeclareStats(Flags& flags) {
  auto options = std::make_shared<StatsOptions>();
  DeclareRecordings(flags, options->recordings);
  flags.Switch("--all", options->all,
               "Print every finding, and not only five of each kind");
  flags.Switch("--json", options->json, "Print one JSON object");
  return [options] { return PrintStats(*options); };
}

}  // namespace wits
