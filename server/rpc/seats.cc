#include "server/rpc/seats.h"

#include "core/base/text.h"

namespace wits {

SessionSeats::Seat::~Seat() {
  const std::lock_guard lock(seats_.mutex_);
  seats_.taken_.erase(this);
  if (seats_.taken_.empty()) seats_.emptied_.notify_all();
}

absl::Status SessionSeats::Seat::Take() {
  if (taken_) return absl::OkStatus();
  const std::lock_guard lock(seats_.mutex_);
  if (!seats_.closed_.ok()) return seats_.closed_;
  if (seats_.taken_.size() >= seats_.count_) {
    return absl::ResourceExhaustedError(Cat("the server has its limit of ",
                                            seats_.count_,
                                            " sessions; raise --max-sessions"));
  }
  seats_.taken_.insert(this);
  taken_ = true;
  return absl::OkStatus();
}

void SessionSeats::Close(absl::Status why) {
  const std::lock_guard lock(mutex_);
  closed_ = std::move(why);
}

void SessionSeats::HandOffAll() {
  const std::lock_guard lock(mutex_);
  for (Seat* seat : taken_) {
    if (!seat->handing_off_.joinable()) {
      seat->handing_off_ = std::jthread(seat->hand_off_);
    }
  }
}

bool SessionSeats::AwaitEmpty(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  return emptied_.wait_until(lock, deadline, [&] { return taken_.empty(); });
}

}  // namespace wits
