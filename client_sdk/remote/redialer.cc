#include "client_sdk/remote/redialer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_join.h"

#include "core/base/text.h"

namespace wits::sdk {
namespace {

constexpr double kFirstPauseMs = 10;
constexpr double kLongestPauseMs = 250;

// One address may stand for many replicas, of which only some refuse.
constexpr size_t kRoundsOfRefusals = 8;

constexpr size_t kMostCrashes = 3;

// Whether every replica would end the stream the same way.
bool IsTheMatchsFault(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsResourceExhausted(status);
}

std::string Describe(const absl::Status& status) {
  if (status.ok()) return "the server ended the stream";
  return Cat(status.message(), " (", absl::StatusCodeToString(status.code()),
             ")");
}

}  // namespace

bool IsRefusal(const absl::Status& status) {
  return IsTheMatchsFault(status) || absl::IsFailedPrecondition(status) ||
         absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status) ||
         absl::IsUnimplemented(status) || absl::IsDeadlineExceeded(status);
}

Redialer::Redialer(std::vector<std::string> addresses,
                   const RemoteOptions& options, uint64_t seed, Instant now)
    : addresses_(std::move(addresses)),
      connect_timeout_(options.connect_timeout),
      reconnect_timeout_(options.reconnect_timeout),
      random_(seed),
      waiting_since_(now),
      failures_(addresses_.size()) {}

bool Redialer::IsOverdue(Instant now) const {
  return std::chrono::duration_cast<Duration>(now - waiting_since_) >=
         (has_played_ ? reconnect_timeout_ : connect_timeout_);
}

absl::StatusOr<Redialer::Duration> Redialer::Next(const StreamOutcome& outcome,
                                                  Instant now) {
  const absl::Status& status = outcome.status;
  failure_ = Cat(address(), ": ",
                 outcome.handed_off ? "the server handed the match off"
                                    : Describe(status));
  // A match under way that one replica cannot load may suit the next.
  if (outcome.welcomed ? IsTheMatchsFault(status) && !outcome.handed_off
                       : absl::IsInvalidArgument(status) && !has_played_) {
    return absl::AbortedError(
        Cat("the match on ", address(), " ended: ", Describe(status)));
  }
  if (std::exchange(ticks_seen_, outcome.ticks_seen) != outcome.ticks_seen) {
    fruitless_ = crashes_ = 0;
  }
  if (auto fatal = CountCrash(outcome); !fatal.ok()) return fatal;
  if (outcome.welcomed) {
    has_played_ = true;
    waiting_since_ = now;
    std::ranges::fill(failures_, "");
  }
  // An attempt that time cut short says less than the one before it.
  if (!absl::IsCancelled(status) || failures_[index_].empty()) {
    failures_[index_] = failure_;
  }
  refusals_ = IsRefusal(status) && !has_played_ ? refusals_ + 1 : 0;
  if (refusals_ == kRoundsOfRefusals * addresses_.size() || IsOverdue(now)) {
    return GiveUp();
  }
  index_ = (index_ + 1) % addresses_.size();
  return Pause();
}

absl::Status Redialer::CountCrash(const StreamOutcome& outcome) {
  if (outcome.welcomed && !outcome.owed_a_reply) crashes_ = 0;
  if (!outcome.heard || !outcome.owed_a_reply || outcome.handed_off ||
      IsRefusal(outcome.status) || ++crashes_ < kMostCrashes) {
    return absl::OkStatus();
  }
  return absl::AbortedError(Cat(
      kMostCrashes, " replicas in a row were lost before they answered tick ",
      outcome.ticks_seen + 1,
      " of this client, so it is not replayed again; the last was ", failure_));
}

absl::Status Redialer::GiveUp() const {
  std::vector<std::string> reasons = failures_;
  std::erase(reasons, "");
  const std::string why = absl::StrJoin(reasons, "; ");
  if (refusals_ > 0) {
    return absl::AbortedError(Cat("the match was refused by ", why));
  }
  if (has_played_) {
    return absl::AbortedError(Cat("no server took the match over within ",
                                  reconnect_timeout_.count(), " ms: ", why));
  }
  return absl::AbortedError(Cat(
      "cannot connect to ", Quoted(absl::StrJoin(addresses_, ",")), " within ",
      connect_timeout_.count(),
      " ms; is `wits serve` listening there, with the same use of TLS? ", why));
}

// Each address is tried at once, and then again after ever longer pauses. Their
// random length keeps the matches of a dead replica from returning together.
Redialer::Duration Redialer::Pause() {
  const size_t failures = fruitless_++;
  if (failures == 0 || failures % addresses_.size() != 0) return {};
  const size_t doublings =
      std::min<size_t>(failures / addresses_.size() - 1, 8);
  const double most =
      std::min(kLongestPauseMs, kFirstPauseMs * (1U << doublings));
  return Duration(std::lround(most * (1 + random_.Uniform()) / 2));
}

}  // namespace wits::sdk
