// The part of Dialogue that takes on lines which the game has already heard.
#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_map.h"

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/speech/dialogue.h"

namespace wits {

void Dialogue::Repeat(std::span<const Event> events,
                      std::span<const Line> heard, std::vector<Line>& lines,
                      TickStats& stats) {
  BeginSpeaking(lines, stats);
  // What may have prompted each line, for its follow-up and its contexts.
  absl::flat_hash_map<std::pair<EntityId, uint64_t>, const Event*> raised;
  for (const Event& event : events)
    raised.emplace(std::pair(event.id, HashIgnoringCase(event.name)), &event);
  absl::flat_hash_map<uint64_t, FollowUp> asked;
  for (const uint32_t number : due_) {
    const FollowUp& follow_up = *follow_ups_.Find(number);
    if (WaitsForItsLine(follow_up)) continue;
    asked.emplace(HashIgnoringCase(follow_up.spec->topic), follow_up);
    follow_ups_.Cancel(number);
  }
  answered_.clear();
  for (const Line& line : heard) {
    if (!ComesAfter(line.line, speakers_.lines_issued())) continue;
    const uint64_t topic = HashIgnoringCase(line.topic);
    if (const auto event = raised.find(std::pair(line.id, topic));
        event != raised.end()) {
      view_.Pose({line.topic, event->second->facts, event->second});
    } else if (const auto due = asked.find(topic); due != asked.end()) {
      view_.Pose({.topic = line.topic,
                  .facts = due->second.spec->facts,
                  .from = due->second.sender});
    } else {
      view_.Pose({line.topic});
    }
    RepeatLine(line);
    speakers_.set_lines_issued(line.line);
  }
  group_writes_.Finish();
}

void Dialogue::RepeatLine(const Line& line) {
  const Row speaker = facts_.roster().Find(line.id);
  if (speaker == kNobody || text_bytes_ > most_bytes_) return;
  speakers_.set_lines_issued(line.line - 1);
  Bid bid{.speaker = speaker,
          .random = speakers_.NextDraws(speaker),
          .rule = RuleOf(line)};
  group_writes_.CatchUp(speaker);
  const ResponseProgram::Entry* const entry =
      bid.rule == kNoIndex ? nullptr
                           : picker_.Spend(bid.rule, line.text, bid.random);
  if (entry != nullptr) return Deliver(bid, *entry);
  // This pack has no such line, but the game will report it.
  if (speakers_.IsSpeaking(speaker))
    follow_ups_.Cancel(speakers_.line(speaker));
  speakers_.StartLine(speaker, EntryType::kPrint, line.text, 0, 0);
}

// Of several with its name, the one that has its text.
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
      named, [&](uint32_t rule) { return picker_.Has(rule, line.text); });
  return own == named.end() ? named.front() : *own;
}

}  // namespace wits
