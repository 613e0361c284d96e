#ifndef WITS_SERVER_SESSIONS_LIVE_SESSION_H_
#define WITS_SERVER_SESSIONS_LIVE_SESSION_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"

#include "core/recording/recorder.h"
#include "core/session/explained_step.h"
#include "core/session/movable_session.h"
#include "server/recording/live_history.h"
#include "server/sessions/pack_store.h"

namespace wits {

// A match on a server. It follows reloads, is counted and perhaps recorded, and
// keeps a history, which other threads can read while it decides.
class LiveSession {
 public:
  struct Parts {
    uint64_t number;
    std::string name;
    std::string peer;
    std::shared_ptr<const std::atomic<bool>> stop;  // In the session's limits.
    MovableSession session;
    std::shared_ptr<const ServedPack> served;
    std::shared_ptr<LiveHistory> history;
    std::optional<Recorder> recorder;
  };

  // See SessionHost::Open.
  LiveSession(Parts parts, const PackStore& packs, Metrics& metrics);
  ~LiveSession();

  // Moves to the newest pack, and says whether that was another one. Call it
  // before each tick.
  bool FollowReload();
  // Whether it tried to move to `pack`, and could not.
  bool Refused(const ServedPack& pack) const;

  // After an error the session must be dropped.
  absl::Status Step(const Tick& tick, Decisions& decisions,
                    std::span<Query> queries = {});

  // Does now what would otherwise hold up the next step.
  void Upkeep();
  std::string Save() const;

  // Counts from 1 in each process.
  uint64_t number() const { return number_; }
  // The match's, which stays the same when it moves to another replica.
  const std::string& name() const { return name_; }
  const std::string& peer() const { return peer_; }
  uint64_t ticks() const { return ticks_; }
  uint32_t npcs() const { return npcs_; }

  // The one that it is on.
  std::shared_ptr<const Pack> pack() const;
  // Its recent past, which may be held after the session has ended.
  std::shared_ptr<LiveHistory> history() const { return history_; }

  // Waits for the game's next tick. Null if none comes.
  std::shared_ptr<const SavedTick> SaveNextTick(
      std::chrono::milliseconds timeout);

 private:
  const uint64_t number_;
  const std::string name_;
  const std::string peer_;
  // Shared, since a watcher may hold the session after its stream has ended.
  const std::shared_ptr<const std::atomic<bool>> stop_;
  const std::shared_ptr<LiveHistory> history_;
  const PackStore& packs_;
  Metrics& metrics_;
  std::atomic<uint64_t> ticks_ = 0;
  std::atomic<uint32_t> npcs_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable stepped_;
  MovableSession session_;
  std::shared_ptr<const ServedPack> served_;
  std::shared_ptr<const ServedPack> offered_;  // The newest that was tried.
  std::optional<Recorder> recorder_;
  // What those who wait for the next tick share.
  std::weak_ptr<std::optional<SavedTick>> wanted_;
};

}  // namespace wits

#endif  // WITS_SERVER_SESSIONS_LIVE_SESSION_H_
