// Turns a tick of a match into a scene of the sandbox, or into a scenario.
#include <string>
#include <utility>

#include "core/base/text.h"
#include "server/studio/matches.h"
#include "server/studio/routes.h"
#include "server/studio/staging.h"

namespace wits::studio {
namespace {

struct StagingRequest {
  MatchRef match;
  Count tick;
  EntityId id = 0;
  std::string name;  // For a scenario.

  WITS_JSON(StagingRequest, match, tick, id, name)
};

absl::StatusOr<SavedTick> SavedTickOf(const Call& call,
                                      const StagingRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  SavedTick saved;
  const absl::Status status = run->PlayFrom(request.tick, [&](Player& player) {
    saved = player.SaveTick();
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return saved;
}

absl::StatusOr<Staging> StagingRoute(const Call& call,
                                     const StagingRequest& request) {
  const absl::StatusOr<SavedTick> saved = SavedTickOf(call, request);
  if (!saved.ok()) return saved.status();
  return Stage(*saved, request.id, call.served.pack);
}

struct MomentScenario {
  std::string text;
  bool whole = false;  // It starts from the saved match, as no scene would do.

  WITS_JSON(MomentScenario, text, whole)
};

absl::StatusOr<MomentScenario> ScenarioOf(const Call& call,
                                          const StagingRequest& request,
                                          const SavedTick& saved,
                                          SceneKind scene) {
  const auto staging = Stage(saved, request.id, call.served.pack, scene);
  if (!staging.ok()) return staging.status();
  const bool whole = staging->setup.start.has_value();
  if (!staging->same && !whole) {
    return absl::ResourceExhaustedError(
        "no scene gives this outcome, and the whole match is over the 2 MB "
        "that a scenario can hold");
  }
  absl::StatusOr<Situation> situation = SituationOf(staging->setup, call.pack);
  if (!situation.ok()) return situation.status();
  situation->name = Trim(request.name);
  const auto text = RecordScenario(call.served.pack, *situation);
  if (text.ok()) return MomentScenario{*text, whole};
  // A scenario is stricter than a game about the facts that it sets.
  if (!whole) return ScenarioOf(call, request, saved, SceneKind::kWhole);
  return text.status();
}

absl::StatusOr<MomentScenario> MomentScenarioRoute(
    const Call& call, const StagingRequest& request) {
  const absl::StatusOr<SavedTick> saved = SavedTickOf(call, request);
  if (!saved.ok()) return saved.status();
  return ScenarioOf(call, request, *saved, SceneKind::kPlainIfPossible);
}

}  // namespace

Routes StagingRoutes() {
  return {{"staging", StagingRoute}, {"momentScenario", MomentScenarioRoute}};
}

}  // namespace wits::studio
