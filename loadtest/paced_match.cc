#include "loadtest/paced_match.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "core/base/text.h"

namespace wits::loadtest {
namespace {

// Enough to keep a server busy, and little to wait for at the end of a run.
constexpr size_t kMaxPendingTicks = 32;

// A match that can only wait polls less often the longer that takes.
constexpr std::chrono::nanoseconds kShortestPoll =
    std::chrono::microseconds(200);
constexpr std::chrono::nanoseconds kLongestPoll = std::chrono::milliseconds(20);

Client Connect(const Plan& plan, size_t index) {
  RemoteOptions remote = plan.remote;
  remote.address = plan.target;
  remote.connect_timeout =
      std::chrono::ceil<std::chrono::milliseconds>(FromSeconds(plan.timeout));
  return Client::Connect(remote, {.seed = plan.seed + index,
                                  .max_pending_ticks = kMaxPendingTicks});
}

}  // namespace

PacedMatch::PacedMatch(const Plan& plan, size_t index, Tally& tally)
    : plan_(plan),
      tally_(tally),
      client_(Connect(plan, index)),
      riot_(client_, plan.npcs, plan.seed + index),
      offset_(static_cast<double>(index) / static_cast<double>(plan.sessions)) {
  Send();
}

std::optional<Instant> PacedMatch::Advance() {
  // Read first, so that no answer can arrive unseen before it closes.
  const bool closed = client_.state() == ConnectionState::kClosed;
  while (!pending_.empty() && Receive({})) {
  }
  const uint64_t ticks = plan_.ticks_per_session();
  const Instant now = Now();
  const bool sending =
      sent_ < ticks && now < MomentOf(ticks) + FromSeconds(plan_.timeout);
  const bool done = !sending && pending_.empty();
  if (done || closed) {
    if (!done) CountFailure();
    CountWhatIsLeft();
    return std::nullopt;
  }
  if (sending && now < MomentOf(sent_)) return MomentOf(sent_);
  if (!sending || Send() != SubmitResult::kQueued) return AwaitAnswer(now);
  return sent_ < ticks ? MomentOf(sent_) : now;
}

std::optional<Instant> PacedMatch::AwaitAnswer(Instant now) {
  if (!waiting_since_) waiting_since_ = now;
  const std::chrono::nanoseconds waited = now - *waiting_since_;
  if (waited < FromSeconds(plan_.timeout)) {
    return now + std::clamp(waited / 8, kShortestPoll, kLongestPoll);
  }
  CountFailure();
  CountWhatIsLeft();
  return std::nullopt;
}

SubmitResult PacedMatch::Send() {
  const double time = static_cast<double>(sent_) / plan_.hz;
  if (!std::exchange(stepped_, true)) riot_.Step(time);
  const Instant now = Now();
  const SubmitResult result = client_.Submit(time);
  if (result != SubmitResult::kQueued) return result;
  pending_.push_back({riot_.living(), now});
  stepped_ = false;
  ++sent_;
  return result;
}

bool PacedMatch::Receive(std::chrono::nanoseconds timeout) {
  if (!client_.Wait(decisions_, timeout)) return false;
  const PendingTick tick = pending_.front();
  pending_.pop_front();
  std::optional<double> ms;
  if (start_) {
    const Instant arrived = tick.submitted + client_.round_trip();
    const std::chrono::duration<double, std::milli> taken =
        arrived - MomentOf(answered_);
    // A first tick that outlasted the set-up was submitted before its moment.
    ms = std::max(taken.count(), 0.0);
  }
  ++answered_;
  waiting_since_.reset();
  tally_.CountAnswer(decisions_, tick.npcs, ms);
  riot_.Obey(decisions_);
  return true;
}

void PacedMatch::CountFailure() {
  if (client_.state() == ConnectionState::kClosed) {
    return tally_.CountError(client_.error());
  }
  const std::string failure = client_.connection().last_failure;
  tally_.CountError(Cat(
      plan_.target, " gave no answer for ", plan_.timeout, " s; see --timeout",
      failure.empty() ? "" : ". The last failure: ", failure));
}

void PacedMatch::CountWhatIsLeft() {
  const uint64_t ticks = plan_.ticks_per_session();
  tally_.CountUnanswered(ticks - answered_);
  // Leaving these out would make a stalled server look fast.
  const Instant now = Now();
  for (uint64_t tick = answered_; tick < ticks && MomentOf(tick + 1) < now;
       ++tick) {
    tally_.CountOverdue(1000 * SecondsSince(MomentOf(tick)));
  }
}

Instant PacedMatch::MomentOf(uint64_t tick) const {
  return *start_ +
         FromSeconds((static_cast<double>(tick) + offset_) / plan_.hz);
}

}  // namespace wits::loadtest
