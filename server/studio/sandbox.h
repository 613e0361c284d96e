#ifndef WITS_SERVER_STUDIO_SANDBOX_H_
#define WITS_SERVER_STUDIO_SANDBOX_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/json/forms.h"
#include "core/session/why_not.h"
#include "server/scenarios/recorder.h"
#include "server/studio/timeline.h"

namespace wits::studio {

// Entities are numbered from 1 as listed, and the first is the subject. They
// are placed, `ticks` pass, and in the last of them the subject is raised the
// concept, if there is one.
struct Setup {
  struct Entity {
    std::string archetype;
    std::string group;
    std::vector<NamedValue> facts;

    WITS_JSON(PlacedEntity, archetype, group, facts)
  };

  // A tick of a match, to play first. The entities are then some of that match,
  // and their facts and the world's are only those to be changed.
  struct Start {
    std::string moment;  // As a scenario has it.
    // In the match. All but `changes` names an entity by its number.
    ListUpTo<64, EntityId> ids;
    // For the page to show, as they were: the world's, and then each entity's.
    ListUpTo<65, std::vector<NamedValue>> facts;

    WITS_JSON(SceneStart, moment, ids, facts)
  };

  ListUpTo<64, Entity> entities;
  std::vector<NamedValue> world;
  UpTo<600> ticks;  // Tenths of a second.
  uint32_t seed = 0;
  std::string topic;
  // The event's, but for those written `world.NAME`.
  std::vector<NamedValue> event;
  // Made in the last tick, which is the one that "why not" asks about.
  std::optional<ListUpTo<64, FactValue>> changes;
  std::optional<Start> start;

  WITS_JSON(Situation, entities, world, ticks, seed, Keyed("concept", topic),
            event, changes, start)
};

// The facts that a game sends, and the memory that a context can write.
bool SceneCanSet(const FactInfo& fact);

// It watches the subject. InvalidArgument if the start cannot be read.
absl::StatusOr<Situation> SituationOf(const Setup& setup, const Pack& pack);

struct Playthrough {
  std::deque<TimelineEntry> timeline;
  Explanation explanation;     // Of the last tick,
  SavedTick saved;             // which this runs again.
  std::optional<Order> order;  // The latest, from whichever tick.
  std::vector<Notice> notices;
  size_t ticks = 0;
};

// Plays `situation` in a session of its own, as a scenario would be. Only
// with `explained` does it fill the timeline, the explanation and `saved`;
// without, the explanation holds nothing but the lines.
absl::StatusOr<Playthrough> Play(const std::shared_ptr<const Pack>& pack,
                                 const Situation& situation, uint64_t seed,
                                 bool explained);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_SANDBOX_H_
