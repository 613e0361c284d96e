#ifndef WITS_SERVER_STATS_TALLIES_H_
#define WITS_SERVER_STATS_TALLIES_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/stats/statistics.h"

namespace wits {

// What a survey counts. All is by name, so that it adds up across reloads and
// matches, and its size depends on the packs and not on the number of ticks.

inline constexpr Seconds kFlipSeconds = 2;
inline constexpr Seconds kIdleSeconds = 5;
inline constexpr Seconds kRepeatSeconds = 20;  // By one speaker.
inline constexpr Seconds kEchoSeconds = 3;     // By another of its group.

// The tick that is being counted.
struct Now {
  Moment For(EntityId id) const { return {recording, tick, time, id}; }
  // Like a Clock, these allow for rounding.
  bool IsWithin(Seconds span, Seconds since) const {
    return time - since <= span + 1e-6;
  }
  bool HasLasted(Seconds span, Seconds since) const {
    return time - since >= span - 1e-6;
  }

  uint32_t recording = 0;
  uint64_t tick = 0;
  Seconds time = 0;
  uint32_t slice = 0;
};

// How often something happened, and when.
struct Occurrences {
  void Add(const Now& now, EntityId id);

  size_t count = 0;
  std::vector<Slice> slices;  // Those that have any.
};

// Something that is only wrong if it happens often, or many times in a row.
struct Trouble {
  void Add(const Moment& moment, size_t in_a_row = 1);

  size_t count = 0;
  size_t longest_run = 0;  // Of one entity.
  Moment worst;            // The end of that run.
};

// Keeps three digits of each, so that their number does not matter.
class Durations {
 public:
  void Add(Seconds duration);
  Seconds Median() const;  // Zero of none.

 private:
  std::map<Seconds, size_t> counts_;
  size_t total_ = 0;
};

struct OptionTally {
  Occurrences starts;
  Occurrences flips;
  Durations durations;
  Trouble restarts;
  Trouble returns;   // The flips that are dithering, from whichever option.
  bool ran = false;  // Also if it began before the match was recorded.
  std::set<std::string> offered_in;  // States, in the match's last pack.
};

struct StateTally {
  size_t entries = 0;
  Trouble returns;
  size_t choices = 0;
  Moment choice;  // A late one, at which to ask why not another option.
  size_t idle_spells = 0;
  Seconds longest_idle = 0;
  Moment longest_idle_began;
};

// Of the orders of one option, or with one job of a state.
struct OrderTally {
  size_t given = 0;
  Trouble failures;
};

struct ArchetypeTally {
  using Pair = std::pair<std::string, std::string>;  // In order.

  std::map<std::string, OptionTally> options;
  std::map<std::string, StateTally> states;  // Those that it was in.
  std::map<std::string, OrderTally> orders;
  std::map<Pair, Trouble> option_flips;
  std::map<Pair, Trouble> state_flips;
};

struct ConceptTally {
  Occurrences spoken;
  Occurrences dropped;
  Trouble busy;
  Trouble unmatched;
  Trouble repeats;
  std::string repeated_text;  // At the moment of `repeats`.
};

struct Tallies {
  std::map<std::string, ArchetypeTally> archetypes;  // Those that took part.
  std::map<std::string, ConceptTally> concepts;
};

std::vector<OptionStats> OptionRows(const Tallies& tallies);
std::vector<ConceptStats> ConceptRows(const Tallies& tallies);

}  // namespace wits

#endif  // WITS_SERVER_STATS_TALLIES_H_
