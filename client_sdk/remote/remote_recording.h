#ifndef WITS_CLIENT_SDK_REMOTE_REMOTE_RECORDING_H_
#define WITS_CLIENT_SDK_REMOTE_REMOTE_RECORDING_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"

#include "client_sdk/mailbox.h"
#include "client_sdk/remote/journal.h"
#include "client_sdk/remote/recording_writer.h"
#include "wits/client.h"
#include "wits/v1/service.pb.h"

namespace wits::sdk {

// Chooses what goes into the recording of a remote match, from what its streams
// bring. It does nothing unless the match has `record`. For one thread at a
// time.
class RemoteRecording {
 public:
  // `match` and `mailbox` must outlive it. Another thread calls `on_ready` once
  // the file is made.
  RemoteRecording(const MatchOptions& match, Mailbox& mailbox,
                  std::function<void()> on_ready);

  bool is_on() const { return is_on_; }

  // Whether the file is made. No tick may be sent before.
  bool is_ready() const { return is_ready_; }

  // Of the newest pack that it was given.
  const std::string& held_revision() const { return held_revision_; }

  // A stream's welcome. It is `exact` if the match goes on as it would have.
  // Closes the mailbox if the recording cannot start.
  void Welcomed(const v1::Welcome& welcome, bool exact);

  // Whether a checkpoint must come before the next new tick.
  bool needs_keyframe() const { return is_on_ && (jumped_ || new_pack_); }

  // A tick's first answer.
  void Answered(std::shared_ptr<const std::string> request,
                const std::string& answer);

  // A checkpoint, which `journal` has just taken.
  void Saved(const v1::Checkpoint& checkpoint, const Journal& journal);

  // Why it has stopped, once.
  std::optional<Notice> TakeNotice() { return std::exchange(notice_, {}); }

 private:
  void Start(const v1::Welcome& welcome);
  void Hold(const std::string& revision, const v1::PackSource& source);
  void Add(RecordingWriter::Part part);
  void Stop(const absl::Status& why);

  const MatchOptions& match_;
  Mailbox& mailbox_;
  const std::function<void()> on_ready_;
  bool is_on_;
  std::atomic<bool> is_ready_ = false;
  std::optional<Notice> notice_;
  std::string held_revision_;
  std::string withheld_;  // Why the present server would give no pack.

  // These two wait for the next keyframe.
  std::optional<RecordedPack> new_pack_;
  bool jumped_ = false;
  uint64_t ticks_at_keyframe_ = 0;

  std::optional<RecordingWriter> writer_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_REMOTE_RECORDING_H_
