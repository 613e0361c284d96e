#ifndef WITS_SERVER_SESSIONS_SESSION_HOST_H_
#define WITS_SERVER_SESSIONS_SESSION_HOST_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/facts/limits.h"
#include "server/recording/recording_folder.h"
#include "server/sessions/live_session.h"
#include "server/sessions/pack_store.h"

namespace wits {

// Opens a server's sessions, and finds them for those who watch. Thread safe.
class SessionHost {
 public:
  // The arguments must outlive the host and its sessions. `recordings` may be
  // null.
  SessionHost(PackStore& packs, Metrics& metrics, const Limits& limits,
              const HistoryLimits& history, RecordingFolder* recordings)
      : packs_(packs),
        metrics_(metrics),
        limits_(limits),
        history_(history),
        recordings_(recordings) {}

  // The session is listed for as long as it is held. A bad checkpoint is
  // InvalidArgument, and a passed limit ResourceExhausted. Setting `stop` ends
  // a long tick, as Cancelled. If `name` is empty, it makes one up.
  absl::StatusOr<std::shared_ptr<LiveSession>> Open(
      const SessionStart& start, const std::string& peer,
      std::shared_ptr<const std::atomic<bool>> stop, std::string name = "");

  // The oldest first. Let go of them soon.
  std::vector<std::shared_ptr<LiveSession>> List();
  // Null if it has ended.
  std::shared_ptr<LiveSession> Find(uint64_t number);

  PackStore& packs() const { return packs_; }
  Metrics& metrics() const { return metrics_; }
  const Limits& limits() const { return limits_; }

 private:
  PackStore& packs_;
  Metrics& metrics_;
  const Limits limits_;
  HistoryBudget history_;
  RecordingFolder* const recordings_;

  std::mutex mutex_;
  uint64_t opened_ = 0;
  std::map<uint64_t, std::weak_ptr<LiveSession>> sessions_;
};

}  // namespace wits

#endif  // WITS_SERVER_SESSIONS_SESSION_HOST_H_
