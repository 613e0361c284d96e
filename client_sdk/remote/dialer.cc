#include "client_sdk/remote/dialer.h"

#include <algorithm>
#include <utility>

namespace wits::sdk {
namespace {

using std::chrono::milliseconds;

// A lookup is polled, less often the longer it takes.
constexpr milliseconds kShortestPoll{1};
constexpr milliseconds kLongestPoll{100};

}  // namespace

Dialer::Dialer(Redialer redialer, Directory& directory, milliseconds patience)
    : redialer_(std::move(redialer)),
      directory_(directory),
      patience_(patience) {}

std::optional<absl::StatusOr<std::string>> Dialer::Next(Instant now) {
  if (now < due_) return std::nullopt;
  std::shared_ptr<Directory::Entry>& entry = entries_[redialer_.address()];
  if (!entry) entry = directory_.Find(redialer_.address());
  if (!lookup_.valid()) {
    lookup_ = entry->LookUp();
    asked_ = now;
    has_untried_ = false;
  }
  if (lookup_.wait_for(milliseconds(0)) == std::future_status::ready) {
    const Replicas replicas = std::exchange(lookup_, {}).get();
    if (!replicas.ok()) return replicas.status();
    return Choose(*replicas, *entry);
  }
  const auto waited = std::chrono::duration_cast<milliseconds>(now - asked_);
  if (waited > patience_ || redialer_.IsOverdue(now)) {
    lookup_ = {};
    return absl::CancelledError("the lookup of its name gave no answer");
  }
  due_ = now + std::clamp(waited / 4, kShortestPoll, kLongestPoll);
  return std::nullopt;
}

std::string Dialer::Choose(const std::vector<std::string>& replicas,
                           Directory::Entry& entry) {
  const auto is_untried = [&](const std::string& replica) {
    return !tried_.contains(replica);
  };
  const auto untried = std::ranges::count_if(replicas, is_untried);
  do {
    chosen_ = replicas[entry.TakeTurn() % replicas.size()];
  } while (untried > 0 && !is_untried(chosen_));
  tried_.insert(chosen_);
  has_untried_ = untried > 1;
  return chosen_;
}

absl::Status Dialer::Ended(StreamOutcome outcome, Instant now) {
  const bool refused = !outcome.welcomed && IsRefusal(outcome.status);
  if (refused) refusal_ = outcome;
  if (refused || !outcome.heard) {
    if (has_untried_ && !redialer_.IsOverdue(now)) return absl::OkStatus();
    // A refusal says more than a replica that was not reached.
    if (refusal_) outcome = *refusal_;
  }
  refusal_.reset();
  tried_.clear();
  // The next pass leaves out a replica that was just lost, if there is another.
  if (outcome.welcomed) tried_.insert(chosen_);
  const absl::StatusOr<milliseconds> pause = redialer_.Next(outcome, now);
  if (pause.ok()) due_ = now + *pause;
  return pause.status();
}

}  // namespace wits::sdk
