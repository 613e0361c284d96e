#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/recording/recording.h"
#include "server/recording/replay_diff.h"

namespace wits {
namespace {

struct ReplayOptions {
  std::optional<std::string> recording;
  PackPath pack;
  bool json = false;
};

// Plays a recording's records in turn.
class Player {
 public:
  // `edited`, unless it is null, stands in for every pack in the recording.
  explicit Player(std::shared_ptr<const Pack> edited)
      : edited_(std::move(edited)) {}

  absl::Status operator()(RecordedStart& record) {
    if (start_) return OutOfOrder();
    start_ = std::move(record);
    return absl::OkStatus();
  }

  absl::Status operator()(RecordedPack& record) {
    if (!start_) return OutOfOrder();
    std::shared_ptr<const Pack> pack = edited_;
    if (pack == nullptr) {
      const LoadedPack loaded = LoadPack(record.files, record.origin);
      if (auto status = RequirePack(loaded); !status.ok()) return status;
      pack = loaded.pack;
    }
    if (session_) return session_->MoveTo(pack);
    auto session = MovableSession::Open(pack, start_->start, start_->limits);
    if (!session.ok()) return session.status();
    session_ = *std::move(session);
    return absl::OkStatus();
  }

  absl::Status operator()(RecordedTick& record) {
    if (!session_) return OutOfOrder();
    diff_.Renumber(record.tick.reports);
    absl::Status status = session_->Step(record.tick, decisions_);
    if (status.ok()) diff_.Add(record.decisions, decisions_);
    return status;
  }

  absl::Status operator()(RecordingEnd& record) {
    if (!session_)
      return absl::InvalidArgumentError("it is cut before its first tick");
    end_ = record;
    return absl::OkStatus();
  }

  const std::optional<RecordingEnd>& end() const { return end_; }
  const ReplayDiff& diff() const { return diff_; }

 private:
  static absl::Status OutOfOrder() {
    return absl::InvalidArgumentError(
        "the recording is damaged: its records are out of order");
  }

  const std::shared_ptr<const Pack> edited_;
  std::optional<RecordedStart> start_;
  std::optional<MovableSession> session_;
  std::optional<RecordingEnd> end_;
  Decisions decisions_;
  ReplayDiff diff_;
};

absl::Status Play(const std::string& path, Player& player) {
  absl::StatusOr<RecordingReader> reader = RecordingReader::Open(path);
  absl::Status status = reader.status();
  while (status.ok() && !player.end()) {
    absl::StatusOr<Record> record = reader->Next();
    status = record.ok() ? std::visit(player, *record) : record.status();
  }
  if (status.ok()) return status;
  return {status.code(), Cat("cannot replay ", path, ": ", status.message())};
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

void PrintJson(const ReplayDiff& diff, bool cut) {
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
                       {"cut", cut},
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
  Player player(*edited);
  if (auto status = Play(*options.recording, player); !status.ok())
    return status;

  if (player.end()->cut) {
    std::cerr << "wits: the recording is cut; its whole ticks were replayed\n";
  }
  if (options.json) {
    PrintJson(player.diff(), player.end()->cut);
  } else {
    PrintText(player.diff());
  }
  return player.diff().first() ? absl::FailedPreconditionError(
                                     "the replay differs from the recording")
                               : absl::OkStatus();
}

}  // namespace

Action DeclareReplay(Flags& flags) {
  auto options = std::make_shared<ReplayOptions>();
  flags
      .Path("RECORDING", options->recording,
            "A file from `wits serve --record`")
      .Required();
  flags.Path("--pack", options->pack,
             "Play it on this pack; default: the one in the recording");
  flags.Switch("--json", options->json, "Print one JSON object");
  return [options] { return Replay(*options); };
}

}  // namespace wits
