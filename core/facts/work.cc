#include "core/facts/work.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {

absl::Status PassedLimit(std::string_view how, std::string_view setting) {
  return absl::ResourceExhaustedError(
      Cat("the session ", how, setting.empty() ? "" : "; raise ", setting));
}

void Work::BeginTick(size_t bytes_in_use) {
  state_ = State::kWorking;
  slice_ = 0;
  spent_ = 0;
  bytes_ = bytes_in_use;
  culprit_ = {};
}

bool Work::End(State state) {
  if (state_ == State::kWorking) {
    state_ = state;
    culprit_ = spender_;
  }
  slice_ = 0;
  return false;
}

bool Work::MayGoOn() {
  if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed))
    return End(State::kStopped);
  return state_ == State::kWorking;
}

bool Work::TakeSlice() {
  constexpr size_t kSlice = 16'384;
  spent_ += static_cast<size_t>(-slice_);
  if (!MayGoOn() || spent_ > limits_.work) return End(State::kTooLong);
  slice_ = static_cast<int64_t>(std::min(kSlice, limits_.work - spent_));
  spent_ += static_cast<size_t>(slice_);
  return true;
}

bool Work::Allocate(size_t bytes) {
  bytes_ += bytes;
  return bytes_ > limits_.bytes ? End(State::kTooLarge)
                                : state_ == State::kWorking;
}

absl::Status Work::status() const {
  const std::string_view on = culprit_.empty() ? "" : ", and ran out on ";
  switch (state_) {
    case State::kWorking:
      break;
    case State::kTooLong:
      return PassedLimit(Cat("looks at more than ", limits_.work,
                             " members of sets in one tick", on, culprit_),
                         limits_.names.work);
    case State::kTooLarge:
      return PassedLimit(
          Cat("needs more than ", limits_.bytes >> 20, " MB", on, culprit_),
          limits_.names.bytes);
    case State::kStopped:
      return absl::CancelledError("the tick was stopped");
  }
  return absl::OkStatus();
}

}  // namespace wits
