#ifndef WITS_SERVER_STUDIO_MATCHES_H_
#define WITS_SERVER_STUDIO_MATCHES_H_

#include <array>
#include <chrono>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/json/fields.h"
#include "server/recording/followed_recording.h"
#include "server/sessions/session_host.h"
#include "server/studio/past.h"

namespace wits::studio {

// Names a running match, or by its path a recording. A match has a new run each
// time that it is resumed, and a recording each time that it is replaced. The
// ticks of each run count from 1.
struct MatchRef {
  std::string name;
  std::optional<uint64_t> run;  // Without one, the newest.

  WITS_JSON(MatchRef, name, run)
};

struct ListedMatch {
  std::string name;
  bool recording = false;
  uint32_t npcs = 0;  // This and the next are of a running match.
  std::string peer;
  std::string caveat;  // What a reader of a recording should know.

  WITS_JSON(ListedMatch, name, recording, npcs, peer, caveat)
};

// Whether a run is the match's newest, is not, or the match is gone.
enum class Standing : uint8_t { kNewest, kSuperseded, kEnded };
inline constexpr auto kStandingNames =
    std::to_array<std::string_view>({"newest", "superseded", "ended"});
WITS_JSON_ENUM(Standing, Standing, kStandingNames)

struct MatchRun {
  // OutOfRange, with the ticks that it has, unless that is one of them.
  absl::Status Has(uint64_t tick) const;
  // As Past's, for a tick that it has.
  absl::Status PlayFrom(uint64_t tick,
                        absl::FunctionRef<absl::Status(Player&)> use) const;

  uint64_t id = 0;  // No other run has it, on any server.
  Standing standing = Standing::kNewest;
  std::shared_ptr<Past> past;
  TickRange range;
  bool outrun = false;  // It is held, and its match has ticks beyond `range`.
};

// All that the studio can show, live or recorded. It keeps a few of the runs
// that were last asked for, also for a while after they end. Thread safe.
class Matches {
 public:
  // `host` must outlive it.
  Matches(SessionHost& host, bool keeps_history,
          std::vector<std::shared_ptr<FollowedRecording>> recordings);

  // The recordings, and then the running matches from the oldest.
  std::vector<ListedMatch> List();

  // NotFound, with the reason, if it is no longer kept. FailedPrecondition if
  // the server's flags leave the match no history.
  absl::StatusOr<MatchRun> Find(const MatchRef& match);

  // Gives the id of a run with the same ticks, which does not lose them with
  // time. It still grows, while it has room.
  absl::StatusOr<uint64_t> Hold(const MatchRef& match);
  void Release(uint64_t held);

 private:
  using Time = std::chrono::steady_clock::time_point;

  struct Kept {
    std::string name;
    uint64_t id = 0;
    uint64_t origin = 0;  // The run that it holds, or its own id.
    std::shared_ptr<Past> past;
    std::shared_ptr<LiveHistory> live;  // Its history, unless that is a file.
    std::weak_ptr<LiveHistory> source;  // What that is a copy of.
    Time asked;
  };
  using Sessions =
      std::vector<std::pair<std::string, std::shared_ptr<LiveSession>>>;

  // Each with a name of its own.
  Sessions NamedSessions();
  absl::Status RequireHistory(const LiveSession& session) const;
  // Keeps the match's newest run, and gives its id.
  absl::StatusOr<uint64_t> KeepNewest(const std::string& name);
  absl::StatusOr<Kept> Recall(const MatchRef& match, Standing& standing);
  // Needs `mutex_`.
  void Keep(Kept kept);
  void Tidy();

  SessionHost& host_;
  const bool keeps_history_;
  const std::vector<std::shared_ptr<FollowedRecording>> recordings_;

  std::mutex mutex_;
  uint64_t last_id_;
  std::list<Kept> kept_;  // The last that was asked for first.

  std::jthread tidier_;
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_MATCHES_H_
