// The part of Dialogue that says whose turn it is: priorities, waiting,
// cooldowns and conversations.
#include <optional>
#include <string>
#include <utility>

#include "core/base/hash.h"
#include "core/speech/dialogue.h"

namespace wits {

float Dialogue::Priority() const {
  const ConceptSpec* topic = Concept();
  if (topic != nullptr && topic->priority) return *topic->priority;
  const Thread& thread = view_.question().thread;
  return thread.goes_on ? thread.priority : 0;
}

bool Dialogue::Outranks(float priority) const {
  const Event* event = view_.question().event;
  return event != nullptr && event->interrupt ? Priority() >= priority
                                              : Priority() > priority;
}

Obstacle Dialogue::ObstacleOf(Row speaker) const {
  using enum QueryReason;
  const Question& question = view_.question();
  if (question.event == nullptr && !facts_.IsAlive(speaker)) return {kDead};
  if (const ConceptSpec* topic = Concept()) {
    const auto [until, scope] = cooldowns_.Longest(
        HashIgnoringCase(question.topic), topic->cooldowns, speaker);
    if (!clock_.Reached(until))
      return {.reason = kCoolingDown, .until = until, .scope = scope};
  }
  if (const Obstacle business = BusinessOf(speaker)) return business;
  // This keeps a conversation that branches from doubling with every round.
  if (question.from != kNobody &&
      answered_.contains({speaker, HashIgnoringCase(question.topic)})) {
    return {kJustAnswered};
  }
  if (!speakers_.HasForbidden(speaker)) return {};
  const Seconds until =
      speakers_.ForbiddenUntil(speaker, HashIgnoringCase(question.topic));
  if (clock_.Reached(until)) return {};
  return {until == kNever ? kSpeakOnce : kRespeakDelay, until};
}

Obstacle Dialogue::BusinessOf(Row speaker) const {
  using enum QueryReason;
  if (speakers_.IsBusy(speaker) && !Outranks(speakers_.priority(speaker))) {
    return {speakers_.IsSpeaking(speaker) ? kSpeaking : kPausing,
            speakers_.free_at(speaker), speakers_.priority(speaker),
            Priority()};
  }
  const Conversations::Conversation* talk = conversations_.Of(speaker);
  if (talk == nullptr || talk->id == view_.question().thread.conversation ||
      Outranks(talk->priority) || !facts_.IsAlive(speaker)) {
    return {};
  }
  return {kInConversation, kNever, talk->priority, Priority()};
}

void Dialogue::Show(Row speaker, const Obstacle& obstacle) {
  if (!IsWatched(speaker)) return;
  view_.SetSpeaker(speaker, 0);
  watcher_->OnBlocked(view_, obstacle);
}

bool Dialogue::Holds(Row speaker, Obstacle& obstacle) {
  const ConceptSpec* topic = Concept();
  if (topic == nullptr || topic->wait <= 0 || !obstacle.is_busy()) return false;
  const Question& question = view_.question();
  const Roster& roster = facts_.roster();
  obstacle.waits_until = clock_.now + topic->wait;
  const std::string dropped = waiting_.Add(
      speaker, {.event = {roster.id(speaker),
                          std::string(question.topic),
                          {question.facts.begin(), question.facts.end()}},
                .from_game = question.event != nullptr,
                .was_alive = facts_.IsAlive(speaker),
                .from = roster.id(question.from),
                .target = roster.id(question.target),
                .priority = Priority(),
                .since = clock_.now,
                .until = obstacle.waits_until,
                .tried = clock_.tick});
  if (!dropped.empty()) {
    stats_->queries.push_back({program_.concept_names().Find(dropped),
                               QueryOutcome::kBlocked,
                               /*busy=*/true, roster.id(speaker)});
  }
  return true;
}

void Dialogue::Pose(const WaitingConcept& waiting) {
  const Roster& roster = facts_.roster();
  view_.Pose({.topic = waiting.event.name,
              .facts = waiting.event.facts,
              .event = waiting.from_game ? &waiting.event : nullptr,
              .from = roster.Find(waiting.from),
              .target = roster.Find(waiting.target),
              .waited = clock_.now - waiting.since});
}

Obstacle Dialogue::ObstacleOf(Row speaker,
                              const WaitingConcept& waiting) const {
  if (waiting.was_alive && !facts_.IsAlive(speaker))
    return {QueryReason::kDead};
  if (clock_.Passed(waiting.until)) return {QueryReason::kWaitedInVain};
  Obstacle obstacle = ObstacleOf(speaker);
  if (obstacle.is_busy()) obstacle.waits_until = waiting.until;
  return obstacle;
}

bool Dialogue::Retry(Row speaker, WaitingConcept& waiting) {
  if (std::exchange(waiting.tried, clock_.tick) == clock_.tick) return false;
  Pose(waiting);
  const Obstacle obstacle = ObstacleOf(speaker, waiting);
  if (obstacle) Show(speaker, obstacle);
  if (obstacle.is_busy()) return false;
  if (obstacle) {
    Record(speaker, obstacle);
  } else {
    Record(speaker, Play(BidOf(speaker, &gate_)));
  }
  return true;
}

// Someone else has said it. The cooldown may be over by the next tick.
void Dialogue::DropWhatCoolsDown() {
  waiting_.OfferAll([&](Row speaker, const WaitingConcept& waiting) {
    Pose(waiting);
    const Obstacle obstacle = ObstacleOf(speaker);
    if (obstacle.reason != QueryReason::kCoolingDown) return false;
    Show(speaker, obstacle);
    Record(speaker, obstacle);
    return true;
  });
}

void Dialogue::StartCooldowns(Bid& bid) {
  const auto start = [&](uint64_t subject,
                         std::span<const CooldownSpec> specs) {
    for (const auto& [scope, time, source] : specs) {
      const Value value = source == kNoIndex ? Value(time.Draw(bid.random))
                                             : view_.ValueOf(source);
      cooldowns_.Start(subject, scope, bid.speaker,
                       ScriptValue::Of(value).ToNumber());
    }
  };
  if (const ConceptSpec* topic = Concept()) {
    start(HashIgnoringCase(view_.question().topic), topic->cooldowns);
  }
  if (const auto& rule = program_.rules()[bid.rule]; rule.may_stand_aside) {
    start(rule.identity, program_.restraints(bid.rule).cooldowns);
  }
}

Thread Dialogue::NoteTurn(const Bid& bid, const Delivery& delivery) {
  const Thread& asked = view_.question().thread;
  const bool goes_on = delivery.then != nullptr && delivery.then->in_place;
  if (asked.goes_on) {
    conversations_.AddTurn(asked.conversation, bid.speaker);
    return {asked.conversation, goes_on, Priority()};
  }
  if (!goes_on) return {};
  const ResponseProgram::Rule& rule = program_.rules()[bid.rule];
  const uint32_t id = speakers_.line(bid.speaker);
  conversations_.Begin({id, rule.identity, bid.speaker, Priority(),
                        rule.may_stand_aside
                            ? program_.restraints(bid.rule).earshot
                            : Earshot()});
  return {id, goes_on, Priority()};
}

}  // namespace wits
