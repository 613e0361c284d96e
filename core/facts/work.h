#ifndef WITS_CORE_FACTS_WORK_H_
#define WITS_CORE_FACTS_WORK_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"

#include "core/facts/limits.h"

namespace wits {

// ResourceExhausted: "the session" has or needs too much. `setting` is one of
// Limits::names.
absl::Status PassedLimit(std::string_view how, std::string_view setting);

// Bounds the parts of a tick that can grow faster than the session: a test for
// each pair of entities, and the memory that their results take. Once it has
// run out, those parts do nothing, and the tick's answer is worthless.
class Work {
 public:
  // While in scope, says what spending is for. The text must outlive the tick.
  class Blame {
   public:
    Blame(Work& work, std::string_view what)
        : work_(work), outer_(std::exchange(work.spender_, what)) {}
    Blame(const Blame&) = delete;
    Blame& operator=(const Blame&) = delete;
    ~Blame() { work_.spender_ = outer_; }

   private:
    Work& work_;
    std::string_view outer_;
  };

  explicit Work(const Limits& limits = {}) : limits_(limits) {}

  void BeginTick(size_t bytes_in_use);

  // These give false once it has run out.
  bool Spend(size_t looks) {
    slice_ -= static_cast<int64_t>(looks);
    return slice_ > 0 || TakeSlice();
  }
  bool Allocate(size_t bytes);
  // For `more` items. Its owner counts a vector's capacity among its bytes.
  template <typename T>
  bool MakeRoom(std::vector<T>& items, size_t more = 1) {
    if (items.capacity() - items.size() >= more) return true;
    const size_t capacity = items.size() + items.size() / 2 + more + 16;
    if (!Allocate((capacity - items.capacity()) * sizeof(T))) return false;
    items.reserve(capacity);
    return true;
  }
  // Spends nothing, but heeds Limits::stop.
  bool MayGoOn();

  // Why it has run out, if it has.
  absl::Status status() const;

 private:
  enum class State : uint8_t { kWorking, kTooLong, kTooLarge, kStopped };

  bool TakeSlice();
  bool End(State state);

  Limits limits_;
  State state_ = State::kWorking;
  int64_t slice_ = 0;  // What may be spent before `stop` is next read.
  size_t spent_ = 0;   // With all of that slice.
  size_t bytes_ = 0;
  std::string_view spender_;
  std::string_view culprit_;  // The spender when it ran out.
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_WORK_H_
