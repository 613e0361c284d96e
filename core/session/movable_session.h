#ifndef WITS_CORE_SESSION_MOVABLE_SESSION_H_
#define WITS_CORE_SESSION_MOVABLE_SESSION_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/session/session.h"
#include "core/session/why_not.h"

namespace wits {

// How a stream of ticks begins.
struct SessionStart {
  uint64_t seed = 0;
  std::vector<std::string> names;
  std::string checkpoint;  // Empty for a new match.
  std::string language;    // Of its lines; empty for the original.
};

// A session with its stream's names, so that it can move to another pack, or
// be copied to run a tick again.
class MovableSession {
 public:
  // A bad checkpoint is InvalidArgument, and a passed limit ResourceExhausted.
  static absl::StatusOr<MovableSession> Open(std::shared_ptr<const Pack> pack,
                                             const SessionStart& start,
                                             const Limits& limits);

  // As Session's. `explanation` may be null.
  absl::Status Step(const Tick& tick, Decisions& decisions,
                    EntityId explained = 0, Explanation* explanation = nullptr);

  // Saves and loads. After an error it is still on the old pack.
  absl::Status MoveTo(std::shared_ptr<const Pack> pack);

  // For the tick that is about to be stepped. It costs a Save. The result may
  // outlive the session, and so has no `Limits::stop`.
  SavedTick SaveTick(const Tick& tick) const;

  // What Open needs to go on from here. It costs a Save.
  SessionStart Save() const;

  const Session& session() const { return session_; }
  const std::shared_ptr<const Pack>& pack() const { return pack_; }
  // Those of the stream so far, which packed ticks refer to.
  const std::vector<std::string>& names() const { return names_; }

 private:
  MovableSession(std::shared_ptr<const Pack> pack, Session session,
                 const SessionStart& start, const Limits& limits)
      : pack_(std::move(pack)),
        session_(std::move(session)),
        names_(start.names),
        language_(start.language),
        limits_(limits) {}

  std::shared_ptr<const Pack> pack_;
  Session session_;
  std::vector<std::string> names_;
  std::string language_;
  Limits limits_;
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_MOVABLE_SESSION_H_
