#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "proto/json.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/progress.h"
#include "server/commands/recordings.h"
#include "server/recording/replay_diff.h"
#include "server/recording/unpack.h"

namespace wits {
namespace {

struct ReplayOptions {
  std::optional<std::string> recording;
  PackPath pack;
  bool json = false;
  bool ticks = false;
};

absl::Status PrintTicks(RecordingFile& recording) {
  absl::StatusOr<History::Bookmark> start = recording.BookmarkBefore(1);
  if (!start.ok()) return start.status();
  SessionStart& state = start->state;
  if (!state.checkpoint.empty()) {
    std::cerr << "wits: these ticks go on from a saved session\n";
  } else if (state.seed != 0) {
    std::cerr << "wits: play these ticks with --seed " << state.seed << '\n';
  }
  while (std::cout) {
    absl::StatusOr<History::Entry> entry = recording.Read(start->position);
    if (!entry.ok()) return entry.status();
    if (std::holds_alternative<std::monostate>(*entry)) break;
    if (auto* jump = std::get_if<Keyframe>(&*entry)) state = jump->state;
    if (auto* recorded = std::get_if<RecordedTick>(&*entry)) {
      Tick& tick = recorded->tick;
      if (auto status = Unpack(tick, state.names); !status.ok()) return status;
      std::cout << ToJson(tick) << '\n';
    }
  }
  return absl::OkStatus();
}

void PrintChanged(const char* title, const ReplayDiff::Counts& counts) {
  for (const auto& [name, count] : counts) {
    if (count.recorded == count.replayed) continue;
    std::cout << std::exchange(title, "") << "  " << OneLine(name) << ": "
              << count.recorded << " -> " << count.replayed << '\n';
  }
}

void PrintText(const ReplayDiff& diff) {
  const auto& first = diff.first();
  std::cout << Plural(diff.ticks(), "tick") << " replayed; ";
  if (!first) {
    std::cout << "no decision differs.\n";
    return;
  }
  const auto words = [](const std::string& told) {
    return told.empty() ? "nothing new" : OneLine(told);
  };
  std::cout << "decisions differ in " << diff.differing_ticks()
            << ".\nFirst difference: tick " << first->tick << ", time "
            << first->time << ", entity " << first->id
            << "\n  recorded: " << words(first->recorded)
            << "\n  replayed: " << words(first->replayed) << '\n';
  PrintChanged("Orders by option, recorded -> replayed:\n",
               diff.orders_by_option());
  PrintChanged("Lines by rule, recorded -> replayed:\n", diff.lines_by_rule());
}

void PrintJson(const ReplayDiff& diff, const RecordingFile& recording) {
  using Json = nlohmann::ordered_json;
  const auto table = [](const ReplayDiff::Counts& counts) {
    Json rows = Json::object();
    for (const auto& [name, count] : counts) {
      rows[name] = {{"recorded", count.recorded}, {"replayed", count.replayed}};
    }
    return rows;
  };
  Json first;
  if (const auto& found = diff.first()) {
    first = {{"tick", found->tick},
             {"time", found->time},
             {"id", Cat(found->id)},
             {"recorded", found->recorded},
             {"replayed", found->replayed}};
  }
  const Json report = {{"ticks", diff.ticks()},
                       {"differing", diff.differing_ticks()},
                       {"cut", recording.cut()},
                       {"engine", recording.start().engine},
                       {"first", first},
                       {"options", table(diff.orders_by_option())},
                       {"rules", table(diff.lines_by_rule())}};
  std::cout << report.dump(-1, ' ', false, Json::error_handler_t::replace)
            << '\n';
}

absl::Status Replay(const ReplayOptions& options) {
  absl::StatusOr<std::shared_ptr<const Pack>> edited = nullptr;
  if (options.pack) edited = OpenPack(options.pack);
  if (!edited.ok()) return edited.status();
  const std::string& path = *options.recording;
  const auto recording = OpenRecording(path);
  if (!recording.ok())
    return AboutRecording("replay", path, recording.status());
  if (options.ticks)
    return AboutRecording("read", path, PrintTicks(**recording));

  Progress progress;
  const absl::StatusOr<ReplayDiff> diff = ReplayWhole(
      *recording, *edited,
      [&](const Session&, double done) { progress.Show("replaying", done); });
  progress.Clear();
  if (!diff.ok()) return AboutRecording("replay", path, diff.status());
  if (options.json) {
    PrintJson(*diff, **recording);
  } else {
    PrintText(*diff);
  }
  return diff->first() ? absl::FailedPreconditionError(
                             "the replay differs from the recording")
                       : absl::OkStatus();
}

}  // namespace

Action DeclareReplay(Flags& flags) {
  auto options = std::make_shared<ReplayOptions>();
  flags
      .Path("RECORDING", options->recording,
            "A file from --record, or from an SDK")
      .Required();
  const Flag pack =
      flags.Path("--pack", options->pack,
                 "Play it on this pack; default: the one in the recording");
  const Flag json =
      flags.Switch("--json", options->json, "Print one JSON object");
  flags
      .Switch("--ticks", options->ticks,
              "Only print its ticks, as the lines that `wits run` takes")
      .Excludes(pack)
      .Excludes(json);
  return [options] { return Replay(*options); };
}

}  // namespace wits
