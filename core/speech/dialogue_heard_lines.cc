// The part of Dialogue that takes on lines which the game has already heard.
#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_map.h"

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/speech/dialogue.h"

namespace wits {

void Dialogue::Repeat(std::span<const Event> events, std::span<const Say> says,
                      std::span<const Line> heard, std::vector<Line>& lines,
                      TickStats& stats) {
  BeginSpeaking(lines, stats);
  const Roster& roster = facts_.roster();
  // What may have prompted each line, for its follow-up and its contexts.
  struct Prompt {
    Row speaker;
    Question question;
    bool answered = false;
  };
  std::vector<Prompt> prompts;
  for (const Event& event : events) {
    prompts.push_back(
        {roster.Find(event.id), {event.name, event.facts, &event}});
  }
  for (const Say& say : says) {
    prompts.push_back(
        {say.speaker, {.topic = say.topic, .target = say.target}});
  }
  absl::flat_hash_map<std::pair<Row, uint64_t>, Prompt*> raised;
  for (Prompt& each : prompts) {
    raised.emplace(
        std::pair(each.speaker, HashIgnoringCase(each.question.topic)), &each);
  }
  // By listener and concept, and by concept alone.
  absl::flat_hash_map<std::pair<Row, uint64_t>, FollowUp> asked;
  size_t count = 0;
  for (const uint32_t number : due_) {
    if (count >= kListenersPerTick) break;
    const FollowUp follow_up = *follow_ups_.Find(number);
    if (WaitsForItsLine(follow_up)) continue;
    const std::span<const Row> listeners = Address(follow_up);
    count += std::max<size_t>(listeners.size(), 1);
    if (WaitsForListener(follow_up, listeners)) continue;
    const uint64_t topic = HashIgnoringCase(follow_up.spec->topic);
    for (const Row row : listeners)
      asked.emplace(std::pair(row, topic), follow_up);
    asked.emplace(std::pair(kNobody, topic), follow_up);
    follow_ups_.Cancel(number);
  }
  for (const Line& line : heard) {
    if (!ComesAfter(line.line, speakers_.lines_issued())) continue;
    const std::pair key(roster.Find(line.id), HashIgnoringCase(line.topic));
    if (!RepeatWaiting(line)) {
      auto due = asked.find(key);
      if (due == asked.end()) due = asked.find(std::pair(kNobody, key.second));
      if (const auto prompt = raised.find(key); prompt != raised.end()) {
        prompt->second->answered = true;
        view_.Pose(prompt->second->question);
      } else if (due != asked.end()) {
        view_.Pose({.topic = line.topic,
                    .facts = due->second.spec->facts,
                    .from = due->second.sender,
                    .thread = due->second.thread});
      } else {
        view_.Pose({line.topic});
      }
      RepeatLine(line);
    }
    speakers_.set_lines_issued(line.line);
  }
  waiting_.OfferAll([&](Row row, const WaitingConcept& each) {
    Pose(each);
    return !ObstacleOf(row, each).is_busy();
  });
  for (const auto& [speaker, question, answered] : prompts) {
    if (answered || speaker == kNobody) continue;
    view_.Pose(question);
    Obstacle obstacle = ObstacleOf(speaker);
    Holds(speaker, obstacle);
  }
  group_writes_.Finish();
}

bool Dialogue::RepeatWaiting(const Line& line) {
  bool found = false;
  waiting_.Offer(facts_.roster().Find(line.id), kNoPriority,
                 [&](Row /*speaker*/, const WaitingConcept& each) {
                   if (found || clock_.Passed(each.until) ||
                       !EqualsIgnoringCase(each.event.name, line.topic))
                     return false;
                   Pose(each);
                   RepeatLine(line);
                   return found = true;
                 });
  return found;
}

void Dialogue::RepeatLine(const Line& line) {
  const Row speaker = facts_.roster().Find(line.id);
  if (speaker == kNobody || text_bytes_ > most_bytes_) return;
  speakers_.set_lines_issued(line.line - 1);
  Bid bid{.speaker = speaker,
          .random = speakers_.NextDraws(speaker),
          .rule = RuleOf(line)};
  group_writes_.CatchUp(speaker);
  view_.SetSpeaker(speaker, bid.randomnum);
  const ResponseProgram::Entry* const entry =
      bid.rule == kNoIndex ? nullptr
                           : picker_.Spend(bid.rule, line, bid.random);
  if (entry != nullptr) return Deliver(bid, *entry);
  // This pack has no such line, but the game will report it.
  CutLine(speaker);
  speakers_.StartLine(speaker, {.text = line.text, .priority = Priority()});
}

// Of several with its name, the one that has the line.
uint32_t Dialogue::RuleOf(const Line& line) {
  const auto name_of = [&](uint32_t rule) {
    return program_.rules()[rule].name_index;
  };
  if (rules_by_name_.empty()) {
    rules_by_name_.resize(program_.rules().size());
    std::iota(rules_by_name_.begin(), rules_by_name_.end(), 0);
    std::ranges::stable_sort(rules_by_name_, {}, name_of);
  }
  const auto named = std::ranges::equal_range(
      rules_by_name_, program_.rule_names().Find(line.rule), {}, name_of);
  if (named.empty()) return kNoIndex;
  const auto own = std::ranges::find_if(
      named, [&](uint32_t rule) { return picker_.Has(rule, line); });
  return own == named.end() ? named.front() : *own;
}

}  // namespace wits
