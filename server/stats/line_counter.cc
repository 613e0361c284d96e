#include "server/stats/line_counter.h"

#include <algorithm>
#include <utility>

#include "core/base/hash.h"
#include "core/pack/pack.h"

namespace wits {
namespace {

// A rule with no concept answers any name that a game makes up.
constexpr size_t kMostConcepts = 16'384;
constexpr size_t kMostSayings = 1 << 18;

}  // namespace

ConceptTally& LineCounter::TallyOf(const std::string& topic) {
  const bool fits = tallies_.concepts.size() < kMostConcepts ||
                    tallies_.concepts.contains(topic);
  return tallies_.concepts[fits ? topic : "(others)"];
}

void LineCounter::AfterStep(std::span<const EntitySummary> entities,
                            std::span<const Line> lines, const Now& now) {
  for (const TickStats::Query& query : session_.session().stats().queries) {
    if (query.topic != kNoIndex && query.outcome != QueryOutcome::kSpoken)
      CountDropped(query, now);
  }
  for (const Line& line : lines) {
    ConceptTally& tally = TallyOf(line.topic);
    tally.spoken.Add(now, line.id);
    if (line.text.empty()) continue;
    const uint64_t text = Hash(line.text);
    bool repeats = Repeats(Mix(text, line.id), kRepeatSeconds, now);
    const auto speaker =
        std::ranges::lower_bound(entities, line.id, {}, &EntitySummary::id);
    if (speaker != entities.end() && speaker->id == line.id &&
        !speaker->group.empty()) {
      repeats |= Repeats(Mix(text, Hash(speaker->group)), kEchoSeconds, now);
    }
    if (!repeats) continue;
    if (tally.repeats.count == 0) tally.repeated_text = line.text;
    tally.repeats.Add(now.For(line.id));
  }
}

void LineCounter::CountDropped(const TickStats::Query& query, const Now& now) {
  // A follow-up with nobody near has asked no one.
  if (query.speaker == 0) return;
  ConceptTally& tally =
      TallyOf(session_.pack()->responses().concept_names()[query.topic]);
  tally.dropped.Add(now, query.speaker);
  if (query.busy) tally.busy.Add(now.For(query.speaker));
  if (query.outcome == QueryOutcome::kUnmatched)
    tally.unmatched.Add(now.For(query.speaker));
}

bool LineCounter::Repeats(uint64_t saying, Seconds span, const Now& now) {
  if (said_at_.size() >= sweep_at_) {
    absl::erase_if(said_at_, [&](const auto& said) {
      return !now.IsWithin(kRepeatSeconds, said.second);
    });
    if (said_at_.size() > kMostSayings) said_at_.clear();
    sweep_at_ = 2 * said_at_.size() + 1024;
  }
  Seconds& said_at = said_at_.try_emplace(saying, kLongAgo).first->second;
  return now.IsWithin(span, std::exchange(said_at, now.time));
}

}  // namespace wits
