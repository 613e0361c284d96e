#ifndef WITS_SERVER_STUDIO_STAGING_H_
#define WITS_SERVER_STUDIO_STAGING_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

#include "core/session/why_not.h"
#include "server/studio/sandbox.h"

namespace wits::studio {

// A tick of a match as a scene of the sandbox.
struct Staging {
  Setup setup;
  // Whether its subject comes to the same state, order and lines.
  bool same = false;
  std::string summary;  // Of what the entity did in the match.
  Count left_out;       // Entities that it does not show.

  WITS_JSON(Staging, setup.entities, setup.world, setup.ticks, setup.seed,
            Keyed("concept", setup.topic), setup.event, setup.start, same,
            summary, Keyed("leftOut", left_out))
};

enum class SceneKind : uint8_t {
  // Only entities and facts, if some wait and seed make the subject do as it
  // did. That is the easiest to read, but has no states, running orders,
  // cooldowns or relations.
  kPlainIfPossible,
  // It starts from the whole match, unless that is too large.
  kWhole,
};

// Makes `id` the subject of a scene for `pack`. NotFound if it was not there.
absl::StatusOr<Staging> Stage(const SavedTick& saved, EntityId id,
                              const std::shared_ptr<const Pack>& pack,
                              SceneKind scene = SceneKind::kPlainIfPossible);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_STAGING_H_
