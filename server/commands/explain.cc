#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/session/movable_session.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/recordings.h"
#include "server/commands/session_flags.h"
#include "server/recording/player.h"
#include "server/recording/replay_diff.h"

namespace wits {
namespace {

struct ExplainOptions {
  SessionFlags session;
  Inquiry inquiry;
  std::optional<Seconds> at;
  uint64_t tick = 0;
  bool json = false;
};

// The entity's last tick is the input's last, or the one before its removal. So
// each tick is held back until the next has been read.
absl::StatusOr<SavedTick> FindLastTick(const ExplainOptions& options,
                                       MovableSession& session) {
  const EntityId id = options.inquiry.id;
  std::optional<SavedTick> last;
  std::optional<Tick> held;
  Decisions decisions;
  const auto step_held = [&](bool may_be_last) {
    if (!may_be_last) return session.Step(*held, decisions);
    SavedTick saved = session.SaveTick(*held);
    Explanation explanation;
    absl::Status status = session.Step(*held, decisions, id, &explanation);
    if (explanation.exists) last = std::move(saved);
    return status;
  };
  absl::Status status = ReadLines(
      std::cin, options.session.max_line_bytes(), [&](std::string_view line) {
        Tick next;
        absl::Status read = ParseByName(line, next);
        if (read.ok() && held)
          read = step_held(std::ranges::count(next.removed, id) > 0);
        held = std::move(next);
        return read;
      });
  if (!status.ok()) return status;
  if (!held) {
    return absl::InvalidArgumentError(
        "there is no tick on standard input; give the lines that `wits run` "
        "takes");
  }
  if (status = step_held(true); !status.ok()) return status;
  if (!last) return absl::NotFoundError(Cat("no tick has an entity ", id));
  return *std::move(last);
}

absl::StatusOr<SavedTick> TickOfInput(const ExplainOptions& options) {
  const absl::StatusOr<SessionStart> start = options.session.ReadStart();
  if (!start.ok()) return start.status();
  absl::StatusOr<MovableSession> session = options.session.Open(*start);
  if (!session.ok()) return session.status();
  return FindLastTick(options, *session);
}

absl::StatusOr<uint64_t> ChooseTick(const ExplainOptions& options,
                                    History& recording) {
  if (options.tick != 0) return options.tick;
  if (!options.at) return recording.TickAt(kNever);
  // A game's 0.1 may have been a float, or a sum of steps.
  constexpr double kSlack = 1e-7;
  return recording.TickAt(*options.at + std::abs(*options.at) * kSlack);
}

absl::StatusOr<SavedTick> TickOfRecording(const ExplainOptions& options,
                                          const std::string& path) {
  const auto recording = OpenRecording(path);
  if (!recording.ok()) return recording.status();
  const absl::StatusOr<uint64_t> tick = ChooseTick(options, **recording);
  if (!tick.ok()) return tick.status();
  absl::StatusOr<Player> player = Player::Before(*recording, *tick);
  if (!player.ok()) return player.status();
  if (auto status = player->Reach(*tick); !status.ok()) return status;

  SavedTick saved = player->SaveTick();
  if (!options.session.language().empty()) {
    saved.language = options.session.language();
  }
  Explanation explanation;
  const absl::Status stepped = player->Step(options.inquiry.id, &explanation);
  if (!stepped.ok()) return stepped;
  if (!explanation.exists) {
    return absl::NotFoundError(Cat(
        "at ", explanation.time, " s there is no entity ", options.inquiry.id));
  }
  ReplayDiff diff;
  diff.Add(player->recorded().decisions, player->decisions());
  if (diff.first()) {
    std::cerr << "wits: this version decides that tick otherwise than was "
                 "recorded, and explains its own choice; see `wits replay`\n";
  }
  return saved;
}

absl::StatusOr<SavedTick> FindTick(const ExplainOptions& options) {
  const PackPath& path = options.session.pack();
  const bool of_recording =
      options.at || options.tick != 0 ||
      (path && (path->ends_with(".witsrec") || RecordReader::Open(*path).ok()));
  if (!of_recording) return TickOfInput(options);
  if (!path) return WrongCall("--at and --tick need a recording");
  if (options.session.has_start()) {
    return WrongCall("a recording has its own start; drop --seed and --load");
  }
  absl::StatusOr<SavedTick> saved = TickOfRecording(options, *path);
  if (!saved.ok()) return AboutRecording("explain", *path, saved.status());
  return saved;
}

absl::Status ExplainTick(const ExplainOptions& options) {
  const absl::StatusOr<SavedTick> saved = FindTick(options);
  if (!saved.ok()) return saved.status();
  const absl::StatusOr<Account> account = Explain(*saved, options.inquiry);
  if (!account.ok()) return account.status();
  std::cout << (options.json ? ToJsonLine(*account) + "\n" : ToText(*account));
  return absl::OkStatus();
}

// Seconds, as in "185.5" or "185.5s", or minutes and seconds, as in "3:05.5".
std::optional<Seconds> ParseMoment(std::string_view text) {
  if (text.ends_with('s')) text.remove_suffix(1);
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return ParseNumber(text);
  const std::optional<double> minutes = ParseNumber(text.substr(0, colon));
  const std::optional<double> seconds = ParseNumber(text.substr(colon + 1));
  if (!minutes || !seconds || text.find('-') != std::string_view::npos ||
      *seconds >= 60) {
    return std::nullopt;
  }
  return *minutes * 60 + *seconds;
}

}  // namespace

Action DeclareExplain(Flags& flags) {
  auto options = std::make_shared<ExplainOptions>();
  flags.Whole("--id", options->inquiry.id, "The entity", 1).Required();
  flags.Text(
      "--why-not", "NAME", options->inquiry.about,
      "Say what kept this option or rule out, and what would let it win");
  const Flag at = flags.Custom(
      "--at", "TIME",
      [options](const std::string& text) -> std::optional<std::string> {
        options->at = ParseMoment(text);
        if (options->at) return std::nullopt;
        return "seconds or minutes and seconds, such as 185.5 or 3:05.5";
      },
      "With a recording in place of the pack: the moment; default: its end");
  flags.Whole("--tick", options->tick, "The same by number, from 1", 1)
      .Excludes(at);
  flags.Switch("--json", options->json, "Print one JSON object");
  options->session.Declare(flags);
  return [options] { return ExplainTick(*options); };
}

}  // namespace wits
