// Which matches there are, and one tick of one of them.
#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "server/recording/replay_diff.h"
#include "server/studio/answer_parts.h"
#include "server/studio/matches.h"
#include "server/studio/routes.h"
#include "server/studio/text_search.h"

namespace wits::studio {
namespace {

constexpr size_t kMostListed = 500;

struct StatusAnswer {
  std::string name;
  std::string revision;
  bool editable = false;
  std::vector<Diagnostic> errors;
  std::vector<ListedMatch> matches;

  WITS_JSON(Status, name, revision, editable, errors, matches)
};

absl::StatusOr<StatusAnswer> StatusRoute(const Call& call) {
  return StatusAnswer{call.pack.name(), call.pack.revision(),
                      call.workspace.editable(),
                      Shown(call.host.packs().errors()), call.matches.List()};
}

// The ticks that can be shown. There are none if `last` is less than `first`.
struct Extent {
  uint64_t run = 0;
  Standing standing = Standing::kNewest;
  Count first, last;
  double first_time = 0, last_time = 0;
  bool outrun = false;  // They are held, and the match has later ones.

  WITS_JSON(Extent, run, standing, first, last, Keyed("firstTime", first_time),
            Keyed("lastTime", last_time), outrun)
};

absl::StatusOr<Extent> ExtentRoute(const Call& call, const MatchRef& match) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(match);
  if (!run.ok()) return run.status();
  const auto& [first, last, first_time, last_time] = run->range;
  return Extent{run->id,    run->standing, first,      last,
                first_time, last_time,     run->outrun};
}

struct Held {
  uint64_t run = 0;

  WITS_JSON(Held, run)
};

absl::StatusOr<Held> HoldRoute(const Call& call, const MatchRef& match) {
  const absl::StatusOr<uint64_t> run = call.matches.Hold(match);
  if (!run.ok()) return run.status();
  return Held{*run};
}

absl::StatusOr<Held> ReleaseRoute(const Call& call, const Held& held) {
  call.matches.Release(held.run);
  return held;
}

struct EntityView {
  EntityId id = 0;
  std::string archetype;
  std::string group;
  float x = 0, y = 0;  // On the ground.
  bool alive = false;
  std::string state;
  std::string option;
  EntityId target = 0;
  std::optional<Position> at;
  EntityId leader = 0;  // Of the joint action that it has a part in.

  WITS_JSON(Entity, id, archetype, group, x, y, alive, state, option, target,
            at, leader)
};

struct Crowd {
  std::vector<EntityView> entities;  // By id.
  Count total;                       // With those that were left out.

  WITS_JSON(Crowd, entities, total)
};

std::set<EntityId> NamedBy(const Explanation& explanation) {
  std::set<EntityId> named = {explanation.id};
  for (const OptionTrace& option : explanation.options) {
    for (const CandidateTrace& each : option.candidates)
      named.insert(each.target);
  }
  if (explanation.joint) {
    named.insert(explanation.joint->leader);
    for (const auto& each : explanation.joint->partners) named.insert(each.id);
  }
  return named;
}

// Thins a crowd to those that an explanation names and those nearest to its
// entity, or without one to those that are deciding.
class Thinner {
 public:
  Thinner(const std::vector<EntityView>& everyone,
          const std::optional<Explanation>& explanation) {
    if (!explanation) return;
    const auto chosen =
        std::ranges::find(everyone, explanation->id, &EntityView::id);
    if (chosen == everyone.end()) return;
    centre_ = *chosen;
    named_ = NamedBy(*explanation);
  }

  Crowd Thin(std::vector<EntityView> entities) const {
    const size_t total = entities.size();
    if (total > kMostListed) {
      std::ranges::nth_element(entities, entities.begin() + kMostListed, {},
                               [&](const EntityView& each) {
                                 return std::pair(Remoteness(each), each.id);
                               });
      entities.resize(kMostListed);
      std::ranges::sort(entities, {}, &EntityView::id);
    }
    return {std::move(entities), total};
  }

 private:
  float Remoteness(const EntityView& entity) const {
    if (!centre_) return entity.state.empty() && entity.option.empty() ? 1 : 0;
    if (entity.id == centre_->id || entity.id == centre_->target) return -2;
    if (named_.contains(entity.id)) return -1;
    return std::hypot(entity.x - centre_->x, entity.y - centre_->y);
  }

  std::optional<EntityView> centre_;
  std::set<EntityId> named_;
};

std::vector<EntityView> EveryoneIn(const MovableSession& session) {
  const size_t ground = session.pack()->schema().ground_axis();
  std::vector<EntityView> everyone;
  for (EntitySummary& each : session.session().View()) {
    everyone.push_back({each.id, std::move(each.archetype),
                        std::move(each.group), each.position[0],
                        each.position[ground], each.alive,
                        std::move(each.state), std::move(each.option),
                        each.target, each.at, each.leader});
  }
  return everyone;
}

std::vector<EntityView> Matching(const std::vector<EntityView>& everyone,
                                 TextSearch& search) {
  std::vector<EntityView> found;
  for (const EntityView& each : everyone) {
    const std::string text = Cat(each.archetype, " ", each.id, " ", each.group,
                                 " ", each.state, " ", each.option);
    if (search.HasAllWords(search.In(text))) found.push_back(each);
  }
  return found;
}

// What it takes to draw a tick. A match's pack need not be the one served.
struct MomentPack {
  struct Archetype {
    std::string name;
    bool npc = false;

    WITS_JSON(MomentArchetype, name, npc)
  };

  std::string revision;
  bool y_is_up = false;
  std::vector<Archetype> archetypes;
  std::vector<std::string> options;

  WITS_JSON(MomentPack, revision, Keyed("yIsUp", y_is_up), archetypes, options)
};

MomentPack OutlineOf(const Pack& pack) {
  const auto options = pack.npcs().options.names().names();
  MomentPack outline{.revision = pack.revision(),
                     .y_is_up = pack.schema().ground_axis() == 2,
                     .options = {options.begin(), options.end()}};
  const NameTable& archetypes = pack.schema().archetypes();
  for (ArchetypeId id = 0; id < archetypes.size(); ++id) {
    outline.archetypes.push_back(
        {archetypes[id],
         pack.npcs().brains.by_archetype[id].start != kNoIndex});
  }
  return outline;
}

struct MomentRequest {
  MatchRef match;
  std::optional<Count> tick;  // Without one, the last.
  std::optional<EntityId> id;
  std::string search;

  WITS_JSON(MomentRequest, match, tick, id, search)
};

struct Moment {
  uint64_t run = 0;
  Count tick;
  double time = 0;
  MomentPack pack;
  Crowd map;
  std::optional<Crowd> found;  // If there is a search.
  std::optional<Explanation> explanation;
  bool differs = false;  // This version decides otherwise than was recorded.

  WITS_JSON(Moment, run, tick, time, pack, map, found, explanation, differs)
};

absl::Status Decide(const MomentRequest& request, Player& player,
                    Moment& moment) {
  absl::Status status =
      request.id ? player.Step(*request.id, &moment.explanation.emplace())
                 : player.Step();
  if (!status.ok()) return status;
  moment.time = player.decisions().time;
  moment.pack = OutlineOf(*player.session().pack());
  ReplayDiff diff;
  diff.Add(player.recorded().decisions, player.decisions());
  moment.differs = diff.first().has_value();

  std::vector<EntityView> everyone = EveryoneIn(player.session());
  const Thinner thinner(everyone, moment.explanation);
  if (TextSearch search(request.search); !search.empty())
    moment.found = thinner.Thin(Matching(everyone, search));
  moment.map = thinner.Thin(std::move(everyone));
  return status;
}

absl::StatusOr<Moment> MomentRoute(const Call& call,
                                   const MomentRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  Moment moment{run->id, request.tick.value_or(run->range.last)};
  const absl::Status status = run->PlayFrom(moment.tick, [&](Player& player) {
    return Decide(request, player, moment);
  });
  if (!status.ok()) return status;
  return moment;
}

struct MatchWhyNotRequest {
  MatchRef match;
  Count tick;
  EntityId id = 0;
  std::string about;
  // A rule can only win in a tick with a concept to answer: the last such one.
  std::optional<Count> asked;

  WITS_JSON(MatchWhyNotRequest, match, tick, id, about, asked)
};

absl::StatusOr<WhyNotAnswer> MatchWhyNotRoute(
    const Call& call, const MatchWhyNotRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  SavedTick saved;
  double time = 0;  // On the session's clock, which the game's need not be.
  const auto save = [&](Player& player) {
    saved = player.SaveTick();
    time = player.recorded().decisions.time;
    return absl::OkStatus();
  };
  absl::Status status = run->PlayFrom(request.tick, save);
  if (status.ok() && request.asked && !NamesOption(*saved.pack, request.about))
    status = run->PlayFrom(*request.asked, save);
  if (!status.ok()) return status;
  absl::StatusOr<WhyNotAnswer> answer =
      AnswerWhyNot(saved, {request.id, request.about});
  if (answer.ok()) answer->time = time;
  return answer;
}

}  // namespace

Routes LiveRoutes() {
  return {
      {"status", StatusRoute}, {"extent", ExtentRoute},
      {"hold", HoldRoute},     {"release", ReleaseRoute},
      {"moment", MomentRoute}, {"matchWhyNot", MatchWhyNotRoute},
  };
}

}  // namespace wits::studio
