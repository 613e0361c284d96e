#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/session/why_not.h"
#include "server/studio/untyped_routes.h"

namespace wits::studio::untyped {
namespace {

constexpr size_t kMostListed = 500;
constexpr std::chrono::seconds kTickWait{2};

absl::StatusOr<std::shared_ptr<LiveSession>> SessionOf(const Call& call) {
  std::shared_ptr<LiveSession> session =
      call.host.Find(call.args.Id("session"));
  if (session == nullptr) return absl::NotFoundError("that session has ended");
  return session;
}

bool Mentions(const EntitySummary& entity, std::string_view lower_case) {
  return ToLower(Cat(entity.archetype, " ", entity.id, " ", entity.group, " ",
                     entity.state, " ", entity.option))
             .find(lower_case) != std::string::npos;
}

// Keeps those nearest to `centre`, or without one those that are deciding.
void Thin(std::vector<EntitySummary>& entities,
          const std::optional<EntitySummary>& centre, size_t ground_axis) {
  if (entities.size() <= kMostListed) return;
  const auto remoteness = [&](const EntitySummary& each) {
    if (!centre) return each.state.empty() && each.option.empty() ? 1.0F : 0.0F;
    return std::hypot(
        each.position[0] - centre->position[0],
        each.position[ground_axis] - centre->position[ground_axis]);
  };
  std::ranges::nth_element(entities, entities.begin() + kMostListed, {},
                           [&](const EntitySummary& each) {
                             return std::pair(remoteness(each), each.id);
                           });
  entities.resize(kMostListed);
  std::ranges::sort(entities, {}, &EntitySummary::id);
}

Json OrNull(const std::shared_ptr<const Explanation>& explanation) {
  return explanation != nullptr ? ToJson(*explanation) : Json();
}

}  // namespace

Answer StatusRoute(const Call& call) {
  Json sessions = Json::array();
  for (const std::shared_ptr<LiveSession>& session : call.host.List()) {
    sessions.push_back({{"number", Cat(session->number())},
                        {"peer", session->peer()},
                        {"npcs", session->npcs()},
                        {"time", session->time()}});
  }
  return Json{{"name", call.pack.name()},
              {"revision", call.pack.revision()},
              {"editable", call.workspace.editable()},
              {"errors", DiagnosticsJson(call.host.packs().errors())},
              {"sessions", std::move(sessions)}};
}

Answer EntitiesRoute(const Call& call) {
  const auto session = SessionOf(call);
  if (!session.ok()) return session.status();
  const std::string search = ToLower(Trim(call.args.Text("search")));
  std::vector<EntitySummary> found = (*session)->View();
  const auto chosen =
      std::ranges::find(found, call.args.Id("around"), &EntitySummary::id);
  const auto centre =
      chosen == found.end() ? std::nullopt : std::optional(*chosen);
  if (!search.empty()) {
    std::erase_if(found, [&](const EntitySummary& each) {
      return !Mentions(each, search);
    });
  }
  const size_t total = found.size();
  const size_t ground_axis = call.pack.schema().ground_axis();
  Thin(found, centre, ground_axis);
  Json entities = Json::array();
  for (const EntitySummary& entity : found) {
    entities.push_back({{"id", Cat(entity.id)},
                        {"archetype", entity.archetype},
                        {"group", entity.group},
                        {"x", Widen(entity.position[0])},
                        {"y", Widen(entity.position[ground_axis])},
                        {"alive", entity.alive},
                        {"state", entity.state},
                        {"option", entity.option},
                        {"target", Cat(entity.target)},
                        {"at", entity.at ? ToJson(Value(*entity.at)) : Json()},
                        {"leader", Cat(entity.leader)}});
  }
  return Json{{"entities", std::move(entities)}, {"total", total}};
}

Answer WatchRoute(const Call& call) {
  const auto session = SessionOf(call);
  if (!session.ok()) return session.status();
  const WatchReport seen = (*session)->Watch(call.args.Id("id"));
  return Json{{"timeline", TimelineJson(seen.timeline)},
              {"explanation", OrNull(seen.explanation)},
              {"lastQuery", OrNull(seen.query)}};
}

Answer LiveWhyNotRoute(const Call& call) {
  const Inquiry inquiry{call.args.Id("id"), call.args.Text("about")};
  std::shared_ptr<const SavedTick> saved;
  {
    const auto session = SessionOf(call);
    if (!session.ok()) return session.status();
    const WatchReport seen = (*session)->Watch(inquiry.id);
    // A rule can only win in a tick with a concept to answer.
    const bool of_rule = !NamesOption(call.pack, inquiry.about);
    saved = of_rule && seen.saved_query ? seen.saved_query : seen.saved;
    if (saved == nullptr) saved = (*session)->SaveNextTick(kTickWait);
  }
  if (saved == nullptr) {
    return absl::FailedPreconditionError(
        "the game has sent no tick since you began to watch");
  }
  return WhyNotJson(*saved, inquiry);
}

}  // namespace wits::studio::untyped
