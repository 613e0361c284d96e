// The part of Dialogue in which one line leads to another.
#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/speech/dialogue.h"

namespace wits {

using Target = FollowUpSpec::Target;

void Dialogue::QueueFollowUp(Bid& bid, const Delivery& delivery) {
  const FollowUpSpec& spec = *delivery.then;
  const Roster& roster = facts_.roster();
  FollowUp follow_up{
      .line = speakers_.line(bid.speaker),
      .sender = bid.speaker,
      .delay = spec.delay.Draw(bid.random),
      .spec = spec.computed_facts.empty() ? delivery.then : Computed(spec)};
  follow_up.due = follow_up.delay +
                  (spec.from_start ? clock_.now : speakers_.ends(bid.speaker));
  // These facts belong to the query, and will be gone when it is due.
  if (spec.target == Target::kSubject) {
    follow_up.listener = AddresseeIn(program_.keys().subject);
  } else if (spec.target == Target::kFrom) {
    follow_up.listener = AddresseeIn(program_.keys().from);
  }
  if (follow_ups_.Add(std::move(follow_up))) return;
  notices_.Add(NoticeKind::kFollowUp, roster.id(bid.speaker),
               Cat("the follow-up ", Quoted(spec.topic), " was dropped, as ",
                   follow_ups_.capacity(), " are already waiting"));
}

std::shared_ptr<const FollowUpSpec> Dialogue::Computed(
    const FollowUpSpec& spec) {
  auto computed = std::make_shared<FollowUpSpec>(spec);
  searching_ = true;
  for (const auto& [name, source] :
       std::exchange(computed->computed_facts, {})) {
    Value value = view_.ValueOf(source);
    if (std::holds_alternative<std::monostate>(value)) continue;
    computed->facts.push_back({name, std::move(value)});
  }
  searching_ = false;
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
  answered_.clear();
  size_t asked = 0;
  for (const uint32_t line : due_) {
    if (asked >= kListenersPerTick) return;
    const FollowUp* waiting = follow_ups_.Find(line);
    if (waiting == nullptr) continue;  // Its line was just interrupted.
    if (WaitsForItsLine(*waiting)) continue;
    const FollowUp follow_up = *waiting;
    follow_ups_.Cancel(line);
    asked += std::max<size_t>(Run(follow_up), 1);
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

size_t Dialogue::Run(const FollowUp& follow_up) {
  const FollowUpSpec& spec = *follow_up.spec;
  const Row sender = follow_up.sender;
  const float range = spec.range.value_or(program_.speech().range);
  view_.Pose({.topic = spec.topic, .facts = spec.facts, .from = sender});

  Row one = kNobody;
  std::span<const Row> many;
  switch (spec.target) {
    case Target::kSelf:
      one = sender;
      break;
    case Target::kSubject:
    case Target::kFrom:
      one = Find(follow_up.listener);
      break;
    case Target::kNamed:
      one = listeners_.Named(spec.name);
      break;
    case Target::kGroup:
      many = listeners_.NearInGroup(sender, range);
      break;
    case Target::kAny:
    case Target::kAll:
      many = listeners_.Near(sender, range);
      break;
  }
  if (spec.target == Target::kAll) {
    for (const Row listener : many) Record(Ask(listener));
  } else {
    Record(one != kNobody ? Ask(one) : AskBestOf(many));
  }
  return many.size();
}

}  // namespace wits
