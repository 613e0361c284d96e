#ifndef WITS_SERVER_STATS_STATISTICS_H_
#define WITS_SERVER_STATS_STATISTICS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/json/forms.h"

namespace wits {

// What a Survey finds. docs/stats.md defines each figure.

// One entity in one tick, which is what an explanation is of.
struct Moment {
  uint32_t recording = 0;  // Which of the survey's matches, from 0.
  Count tick;
  Seconds time = 0;
  EntityId id = 0;

  WITS_JSON(MatchMoment, recording, tick, time, id)
};

// A match is cut into this many equal spans of time.
inline constexpr uint32_t kSlices = 60;

// How often something happened in one of those.
struct Slice {
  uint32_t index = 0;
  Count count;
  Moment first;

  WITS_JSON(Slice, index, count, first)
};

struct OptionStats {
  std::string archetype;
  std::string option;
  Count starts;
  double share = 0;
  Seconds median_seconds = 0;
  Count flips;
  std::vector<Slice> starts_over_time;
  std::vector<Slice> flips_over_time;

  WITS_JSON(OptionStats, archetype, option, starts, share, median_seconds,
            flips)
};

struct ConceptStats {
  std::string topic;
  Count asked;
  Count spoken;
  Count dropped;
  // Of those that were dropped. The rest were held back as the pack says.
  Count busy;
  Count unmatched;
  std::vector<Slice> spoken_over_time;
  std::vector<Slice> dropped_over_time;

  WITS_JSON(ConceptStats, Keyed("concept", topic), asked, spoken, dropped)
};

enum class FindingKind : uint8_t {
  kDithering,
  kNeverRan,
  kIdle,
  kFailing,
  kDropped,
  kRepeated
};
inline constexpr std::string_view kFindingKinds[] = {
    "dithering", "never_ran", "idle", "failing", "dropped", "repeated"};
WITS_JSON_ENUM(FindingKind, FindingKind, kFindingKinds)

// Something that a designer should look at.
struct Finding {
  FindingKind kind{};
  std::string text;  // A sentence or two, on one line.
  Moment moment;
  std::string why_not;  // An option to ask about there, or empty.

  WITS_JSON(Finding, kind, text, moment, why_not)
};

struct Statistics {
  std::vector<Finding> findings;       // By kind, and then the worst first.
  std::vector<OptionStats> options;    // By archetype, then the most starts.
  std::vector<ConceptStats> concepts;  // The most asked first.

  uint64_t ticks = 0;
  Seconds seconds = 0;
  uint64_t differing_ticks = 0;    // That this version decides otherwise.
  Seconds shortest_tick = kNever;  // From one to the next.

  WITS_JSON(Statistics, findings, options, concepts)
};

}  // namespace wits

#endif  // WITS_SERVER_STATS_STATISTICS_H_
