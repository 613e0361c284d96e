#ifndef WITS_SERVER_STUDIO_TRACK_H_
#define WITS_SERVER_STUDIO_TRACK_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "server/studio/matches.h"
#include "server/studio/timeline.h"

namespace wits::studio {

// What one entity did over some ticks in a row.
struct TrackPiece {
  // A value for each tick from `first`. It is NaN, or the list has ended, where
  // there is none.
  using Series = std::map<std::string, std::vector<float>>;

  uint64_t last() const { return first + times.size() - 1; }

  uint64_t first = 0;
  std::vector<double> times;
  std::deque<TimelineEntry> timeline;
  Series scores;  // Of behaviors; for a tactic, its share of a draw.
  Series facts;   // Numbers and bools. The world's are called `world.NAME`.
  // By tick, where it was asked to speak. They hold nothing but speech.
  std::map<uint64_t, std::shared_ptr<const Explanation>> speech;
  std::map<EntityId, std::string> archetypes;  // Of those in the timeline.
};

struct Track {
  // In order, with no tick between. They may reach beyond what was asked for.
  std::deque<std::shared_ptr<const TrackPiece>> pieces;
  bool complete = true;  // If not, asking again gives more.
};

// Follows `id` from tick `first` to `last`, working outward from `around`.
absl::StatusOr<Track> TrackOf(const MatchRun& run, EntityId id, uint64_t first,
                              uint64_t around, uint64_t last);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_TRACK_H_
