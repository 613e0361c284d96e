// The part of Dialogue in which one line leads to another.
#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/speech/dialogue.h"

namespace wits {

using Target = FollowUpSpec::Target;

void Dialogue::QueueFollowUp(Bid& bid, const Delivery& delivery,
                             const Thread& thread) {
  const FollowUpSpec& spec = *delivery.then;
  const Roster& roster = facts_.roster();
  FollowUp follow_up{
      .line = speakers_.line(bid.speaker),
      .sender = bid.speaker,
      .delay = spec.delay.Draw(bid.random),
      .spec = spec.computed_facts.empty() ? delivery.then : Computed(spec),
      .thread = thread};
  follow_up.due = follow_up.delay +
                  (spec.from_start ? clock_.now : speakers_.ends(bid.speaker));
  // These facts belong to the query, and will be gone when it is due.
  if (spec.target == Target::kSubject) {
    follow_up.listener = AddresseeIn(program_.keys().subject);
  } else if (spec.target == Target::kFrom) {
    follow_up.listener = AddresseeIn(program_.keys().from);
  } else if (spec.target == Target::kOrderTarget) {
    const Row target = view_.question().target;
    follow_up.listener = {roster.id(
        target != kNobody ? target : conditions_.TargetOf(bid.speaker))};
  }
  if (follow_ups_.Add(std::move(follow_up))) return;
  notices_.Add(NoticeKind::kFollowUp, roster.id(bid.speaker),
               Cat("the follow-up ", Quoted(spec.topic), " was dropped, as ",
                   follow_ups_.capacity(), " are already waiting"));
}

std::shared_ptr<const FollowUpSpec> Dialogue::Computed(
    const FollowUpSpec& spec) {
  auto computed = std::make_shared<FollowUpSpec>(spec);
  for (const auto& [name, source] :
       std::exchange(computed->computed_facts, {})) {
    Value value = view_.ValueOf(source);
    if (std::holds_alternative<std::monostate>(value)) continue;
    computed->facts.push_back({name, std::move(value)});
  }
  return computed;
}

Addressee Dialogue::AddresseeIn(KeyId key) const {
  const Row row = view_.EntityIn(key);
  if (row != kNobody) return {facts_.roster().id(row)};
  return {.name = view_.Find(key).ToText()};
}

Row Dialogue::Find(const Addressee& addressee) {
  return addressee.name.empty() ? facts_.roster().Find(addressee.id)
                                : listeners_.Named(addressee.name);
}

void Dialogue::RunFollowUps() {
  size_t asked = 0;
  for (const uint32_t line : due_) {
    if (asked >= kListenersPerTick) return;
    const FollowUp* waiting = follow_ups_.Find(line);
    if (waiting == nullptr) continue;  // Its line was just interrupted.
    if (WaitsForItsLine(*waiting)) continue;
    const FollowUp follow_up = *waiting;
    const std::span<const Row> listeners = Address(follow_up);
    asked += std::max<size_t>(listeners.size(), 1);
    if (WaitsForListener(follow_up, listeners)) continue;
    follow_ups_.Cancel(line);
    Run(follow_up, listeners);
  }
}

// Whoever means to go on waits to finish this line first.
bool Dialogue::WaitsForItsLine(const FollowUp& follow_up) {
  const FollowUpSpec& spec = *follow_up.spec;
  const Row sender = follow_up.sender;
  return speakers_.line(sender) == follow_up.line && speakers_.IsBusy(sender) &&
         (spec.target == Target::kSelf ||
          (spec.target == Target::kNamed &&
           listeners_.Named(spec.name) == sender));
}

std::span<const Row> Dialogue::Address(const FollowUp& follow_up) {
  const FollowUpSpec& spec = *follow_up.spec;
  const Row sender = follow_up.sender;
  const float range = spec.range.value_or(program_.speech().range);
  view_.Pose(
      {.topic = spec.topic,
       .facts = spec.facts,
       .from = sender,
       .thread = follow_up.thread,
       .waited = clock_.now - follow_up.waits_since.value_or(clock_.now)});
  switch (spec.target) {
    case Target::kSelf:
      addressed_ = sender;
      break;
    case Target::kSubject:
    case Target::kFrom:
    case Target::kOrderTarget:
      addressed_ = Find(follow_up.listener);
      break;
    case Target::kNamed:
      addressed_ = listeners_.Named(spec.name);
      break;
    case Target::kGroup:
      return listeners_.NearInGroup(sender, range);
    case Target::kAny:
    case Target::kAll:
      return listeners_.Near(sender, range);
  }
  return {&addressed_, addressed_ == kNobody ? 0U : 1U};
}

// One that wants a single answer stays in the queue, as anyone may give it.
bool Dialogue::WaitsForListener(const FollowUp& follow_up,
                                std::span<const Row> listeners) {
  const ConceptSpec* topic = Concept();
  if (topic == nullptr || topic->wait <= 0 ||
      follow_up.spec->target == Target::kAll)
    return false;
  const Seconds until =
      follow_up.waits_since.value_or(clock_.now) + topic->wait;
  if (clock_.Passed(until)) {
    for (const Row row : listeners) Show(row, {QueryReason::kWaitedInVain});
    Record(listeners.empty() ? kNobody : listeners[0],
           Obstacle{QueryReason::kWaitedInVain});
    follow_ups_.Cancel(follow_up.line);
    return true;
  }
  const auto is_free = [&](Row row) { return !ObstacleOf(row); };
  const auto is_busy = [&](Row row) { return ObstacleOf(row).is_busy(); };
  if (std::ranges::any_of(listeners, is_free) ||
      std::ranges::none_of(listeners, is_busy))
    return false;
  for (const Row row : listeners) {
    if (!IsWatched(row)) continue;
    Obstacle obstacle = ObstacleOf(row);
    if (obstacle.is_busy()) obstacle.waits_until = until;
    Show(row, obstacle);
  }
  follow_ups_.KeepWaiting(follow_up.line);
  return true;
}

void Dialogue::Run(const FollowUp& follow_up, std::span<const Row> listeners) {
  const Target target = follow_up.spec->target;
  if (listeners.empty() && target != Target::kAll)
    return Record(kNobody, QueryOutcome::kUnmatched);
  if (target == Target::kAny || target == Target::kGroup)
    return AskBestOf(listeners);
  for (const Row listener : listeners) Ask(listener);
}

}  // namespace wits
