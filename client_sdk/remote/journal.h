#ifndef WITS_CLIENT_SDK_REMOTE_JOURNAL_H_
#define WITS_CLIENT_SDK_REMOTE_JOURNAL_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wits/client.h"

namespace wits::sdk {

// All that a replica needs to take a match over: the newest checkpoint, and the
// requests made since. It also keeps the present stream's place among them.
class Journal {
 public:
  struct Request {
    std::shared_ptr<const std::string> bytes;  // A serialized PlayRequest.
    bool is_tick = false;                      // Otherwise it is a save.
    size_t names = 0;    // How many the match has, with those that it adds.
    size_t askers = 0;   // Calls of RequestCheckpoint that a save answers.
    std::string answer;  // That the game has, until `bytes` tells of it.
    std::vector<Explained> questions;  // About a tick, until it is answered.
    size_t losses = 0;  // Streams that broke while its answer was next.
  };

  explicit Journal(std::string checkpoint)
      : checkpoint_(std::move(checkpoint)) {}

  void AddTick(std::string bytes, std::span<const std::string> new_names,
               std::vector<Explained> questions);

  // Saves in a row become one.
  void AddSave(std::string bytes, bool for_game);

  // Puts a save between the requests that were answered and the rest, unless
  // one is there. None may have been sent on this stream yet.
  void InsertSave(std::string bytes);

  // The memory that one more save would free.
  size_t unsaved_bytes() const { return unsaved_bytes_; }

  // What a new stream's hello carries.
  const std::string& checkpoint() const { return checkpoint_; }
  std::span<const std::string> names() const {
    return std::span(names_).first(checkpoint_names_);
  }

  // Counts the present stream against the request that it owes an answer.
  void NoteLoss();

  // Starts a new stream, at the checkpoint.
  void Rewind() { sent_ = answered_ = 0; }

  // The next request to send on the stream, or null.
  const Request* TakeUnsent();

  // The request that the stream's next reply is for, or null if none is owed.
  const Request* Awaited() const;

  // Notes that reply. False if an earlier stream gave it too.
  bool MarkAnswered();

  // Keeps the answer to the tick that was just marked, serialized, and gives up
  // its questions.
  std::vector<Explained> KeepAnswer(std::string answer);

  // From now on, each tick that has been answered is sent with `tell(answer)`
  // appended. None may have been sent on this stream yet.
  void TellAnswers(std::string (*tell)(const std::string& answer));

  // Whether the stream has yet to answer what an earlier one did.
  bool is_behind() const { return answered_ < seen_; }

  // Takes the state after the stream's answered requests, but for the `newer`
  // last of them, and forgets those that it covers.
  void Advance(std::string checkpoint, size_t newer = 0);
  // How many ticks in a row the stream has answered last, of those kept.
  size_t CountLastTicks() const;

  // Ticks of the whole match, and those that any stream has answered.
  uint64_t ticks() const { return ticks_; }
  uint64_t ticks_seen() const { return ticks_seen_; }

 private:
  static size_t BytesOf(const Request& request);

  std::string checkpoint_;
  size_t checkpoint_names_ = 0;
  std::vector<std::string> names_;
  std::deque<Request> requests_;
  size_t bytes_ = 0;
  size_t unsaved_bytes_ = 0;
  uint64_t ticks_ = 0;
  uint64_t ticks_seen_ = 0;

  // Counts from the front of `requests_`.
  size_t sent_ = 0;
  size_t answered_ = 0;
  size_t seen_ = 0;  // Answered on any stream.
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_JOURNAL_H_
