#ifndef WITS_SERVER_RECORDING_HISTORY_H_
#define WITS_SERVER_RECORDING_HISTORY_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "absl/status/statusor.h"

#include "core/recording/records.h"

namespace wits {

// The ticks that a history holds. They count from 1, and it is empty if `last`
// is less than `first`. Times are on the session's clock.
struct TickRange {
  uint64_t first = 1;
  uint64_t last = 0;
  Seconds first_time = 0;
  Seconds last_time = 0;

  bool empty() const { return last < first; }
};

// A match's past, in a file or in memory. It may grow at its end and lose its
// beginning at any time. Thread safe. See Player, which plays one.
class History {
 public:
  // A place to play from.
  struct Bookmark {
    uint64_t ticks = 0;     // How many come before it.
    uint64_t position = 0;  // For Read.
    std::shared_ptr<const Pack> pack;
    SessionStart state;
  };

  // What happened next: nothing yet, a reload, a jump or a tick.
  using Entry = std::variant<std::monostate, std::shared_ptr<const Pack>,
                             Keyframe, RecordedTick>;

  virtual ~History() = default;

  // Takes in what has been added since the last call. An error says where and
  // how it is damaged.
  virtual absl::StatusOr<TickRange> Range() = 0;

  // The last tick at or before `time`. OutOfRange if there is none.
  virtual absl::StatusOr<uint64_t> TickAt(Seconds time) = 0;

  // The nearest one before that tick. OutOfRange if it is no longer held.
  virtual absl::StatusOr<Bookmark> BookmarkBefore(uint64_t tick) = 0;

  // Reads the entry at `position`, and moves that on. It needs no engine, so it
  // is the quick way to search decisions. OutOfRange if it is no longer held.
  virtual absl::StatusOr<Entry> Read(uint64_t& position) = 0;

  // Offers the state that a faithful replay has reached, as a bookmark.
  virtual void Reached(uint64_t /*ticks*/, uint64_t /*position*/,
                       const MovableSession& /*session*/) {}

  // The session's, for playing it again.
  virtual Limits limits() const = 0;
};

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_HISTORY_H_
