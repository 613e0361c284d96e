#include "loadtest/paced_match.h"

#include <chrono>
#include <optional>

#include "core/base/text.h"

namespace wits::loadtest {
namespace {

// Enough to keep a server busy, and little to wait for at the end of a run.
constexpr size_t kMaxPendingTicks = 32;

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

void PacedMatch::Play(Instant start) {
  start_ = start;
  bool ok = SendAll();
  while (ok && answered_ < sent_) ok = ReceiveNext();
  if (!ok) CountFailure();
  CountWhatIsLeft();
}

bool PacedMatch::SendAll() {
  const uint64_t ticks = plan_.ticks_per_session();
  const Instant give_up = MomentOf(ticks) + FromSeconds(plan_.timeout);
  while (sent_ < ticks && Now() < give_up) {
    if (!ReceiveUntil(MomentOf(sent_)) || !Send()) return false;
  }
  return true;
}

bool PacedMatch::Send() {
  const double time = static_cast<double>(sent_) / plan_.hz;
  riot_.Step(time);
  SubmitResult result = client_.Submit(time);
  while (result == SubmitResult::kFull && ReceiveNext()) {
    result = client_.Submit(time);
  }
  if (result != SubmitResult::kQueued) return false;
  pending_npcs_.push_back(riot_.living());
  ++sent_;
  return true;
}

bool PacedMatch::ReceiveUntil(Instant moment) {
  while (Receive(moment - Now())) {
  }
  return client_.state() != ConnectionState::kClosed;
}

bool PacedMatch::ReceiveNext() { return Receive(FromSeconds(plan_.timeout)); }

bool PacedMatch::Receive(std::chrono::nanoseconds timeout) {
  if (!client_.Wait(decisions_, timeout)) return false;
  std::optional<double> ms;
  if (start_) ms = 1000 * SecondsSince(MomentOf(answered_));
  ++answered_;
  tally_.CountAnswer(decisions_, pending_npcs_.front(), ms);
  pending_npcs_.pop_front();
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
