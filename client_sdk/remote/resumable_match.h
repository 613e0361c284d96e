#ifndef WITS_CLIENT_SDK_REMOTE_RESUMABLE_MATCH_H_
#define WITS_CLIENT_SDK_REMOTE_RESUMABLE_MATCH_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

#include "client_sdk/mailbox.h"
#include "client_sdk/remote/journal.h"
#include "client_sdk/remote/remote_recording.h"
#include "wits/client.h"
#include "wits/v1/service.pb.h"

namespace wits::sdk {

// The client's side of the Play protocol, apart from moving the bytes. It plays
// one match over any number of streams, and gives the game each answer once.
// For one thread at a time.
class ResumableMatch {
 public:
  // `match` and `mailbox` must outlive it. Another thread calls `on_writable`
  // when NextMessage has stopped waiting for the recording's file.
  ResumableMatch(const MatchOptions& match, size_t max_replay_bytes,
                 Mailbox& mailbox, std::function<void()> on_writable);

  // `request` is a serialized PlayRequest.
  void AddTick(std::string request, std::span<const std::string> new_names,
               std::vector<Explained> questions);
  void AddSave();

  // Forgets the last stream. The next messages are a hello and the replay.
  void BeginStream(const std::string& address);

  // The next message to write, valid until the next call. It is empty if there
  // is none.
  std::string_view NextMessage();

  // An error means that the server broke the protocol.
  absl::Status Receive(v1::PlayResponse& reply);

  // Tells the game why a stream ended.
  void EndStream(std::string failure);

  // Of the present stream.
  bool welcomed() const { return stream_.welcomed; }
  bool handed_off() const { return stream_.handed_off; }
  bool is_owed_a_reply() const {
    return !stream_.welcomed || journal_.Awaited() != nullptr;
  }
  bool is_writing_pieces() const { return !stream_.rest.empty(); }

  uint64_t ticks_seen() const { return journal_.ticks_seen(); }

 private:
  struct Stream {
    std::string address;
    bool greeted = false;
    bool welcomed = false;
    bool handed_off = false;
    uint64_t ticks = 0;                          // Answered.
    std::shared_ptr<const std::string> writing;  // A whole request,
    std::string_view rest;                       // what is left to cut of it,
    std::string piece;                           // and the last cut.
    std::string reading;                         // The pieces of a reply.
    std::string parts;                           // Of a checkpoint,
    size_t parts_size = 0;                       // and what they will come to.
  };

  struct Decider {
    bool operator==(const Decider&) const = default;
    std::string Describe() const;

    std::string revision;
    std::string engine;
  };

  std::shared_ptr<const std::string> MakeHello() const;
  bool MustWait() const;
  absl::Status Join(const v1::Piece& piece);
  absl::Status Accept(const v1::Welcome& welcome);
  absl::Status AcceptDecisions(const v1::PlayResponse& reply);
  absl::Status Accept(v1::Checkpoint& checkpoint);
  absl::Status AcceptPart(const v1::Checkpoint& part);
  void NoteRevision(const std::string& revision);

  const MatchOptions& match_;
  const size_t max_replay_bytes_;
  Mailbox& mailbox_;
  Journal journal_;
  Stream stream_;
  ConnectionInfo connection_;

  // What has decided the match lately, and whether it decided every tick since
  // the checkpoint.
  std::optional<Decider> decider_;
  bool one_decider_ = true;
  std::optional<Notice> notice_;  // For the next decisions.
  Decisions decisions_;           // Reused for its memory.
  RemoteRecording recording_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_RESUMABLE_MATCH_H_
