#include "server/studio/staging.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/text.h"
#include "core/facts/values.h"
#include "core/session/movable_session.h"
#include "server/recording/unpack.h"
#include "server/scenarios/vocabulary.h"

namespace wits::studio {
namespace {

// The smallest scene that will do is the easiest to read.
constexpr size_t kCastSizes[] = {16, 64};
constexpr size_t kWaits[] = {0, 1, 3, 10, 30, 100};  // In the sandbox's ticks.
// A long wait gets fewer seeds, so that the answer still comes at once.
constexpr size_t kMostSeeds = 24;
constexpr size_t kMostTicksAWait = 110;
// In Base64 it must fit a YAML file.
constexpr size_t kMostMomentBytes = 2 << 20;

// The tick as the match played it.
struct Original {
  MovableSession before;
  MovableSession after;
  Explanation explanation;
  std::vector<EntitySummary> everyone;
  EntitySummary subject;
  std::optional<Event> event;  // The subject's.
};

absl::StatusOr<Original> Replay(const SavedTick& saved, EntityId id) {
  const SessionStart start{.names = saved.names,
                           .checkpoint = saved.checkpoint};
  auto before = MovableSession::Open(saved.pack, start, saved.limits);
  if (!before.ok()) return before.status();
  auto after = MovableSession::Open(saved.pack, start, saved.limits);
  if (!after.ok()) return after.status();
  Original original{*std::move(before), *std::move(after)};
  Decisions decisions;
  const absl::Status status =
      original.after.Step(saved.tick, decisions, id, &original.explanation);
  if (!status.ok()) return status;
  original.everyone = original.after.session().View();
  const auto subject =
      std::ranges::find(original.everyone, id, &EntitySummary::id);
  if (subject == original.everyone.end())
    return absl::NotFoundError(Cat("there is no entity ", id, " in that tick"));
  original.subject = *subject;
  const auto event = std::ranges::find(saved.tick.events, id, &Event::id);
  if (event != saved.tick.events.end()) original.event = *event;
  return original;
}

bool HoldsEntities(FactType type) {
  return type == FactType::kEntity || type == FactType::kEntities;
}

// Makes scenes of one tick, each with another number of entities.
class SceneMaker {
 public:
  SceneMaker(const Original& original, std::shared_ptr<const Pack> pack)
      : original_(original), pack_(std::move(pack)), words_(*pack_) {}

  absl::StatusOr<Setup> SceneOf(size_t size) {
    const std::vector<EntitySummary> cast = CastOf(size);
    numbers_.clear();
    Tick blank;
    for (const EntitySummary& each : cast) {
      const EntityId number = blank.entities.size() + 1;
      numbers_[each.id] = number;
      blank.entities.push_back({.id = number, .archetype = each.archetype});
    }
    Session defaults(pack_, 0);
    Decisions ignored;
    if (auto status = defaults.Step(blank, ignored); !status.ok())
      return status;

    Setup setup{.world = FactsOf(0, defaults)};
    for (const EntitySummary& each : cast) {
      setup.entities.push_back(
          {each.archetype, each.group, FactsOf(each.id, defaults)});
    }
    if (!original_.event) return setup;
    setup.topic = original_.event->name;
    for (const auto& [name, value] : original_.event->facts) {
      const Value own = IsEntity(name, value) ? Renumbered(value) : value;
      if (own != Value() && IsStorable(own)) setup.event.push_back({name, own});
    }
    return setup;
  }

  // The last scene that was made, as one that starts from the whole match.
  absl::StatusOr<Setup> Whole(const Setup& scene, SavedTick saved) const {
    if (auto status = Unpack(saved.tick, saved.names); !status.ok())
      return status;
    // It would overrule the pack that is tried.
    saved.tick.heard.reset();
    Setup whole;
    Setup::Start& start = whole.start.emplace();
    start.moment = EncodeMoment({saved.checkpoint, saved.tick});
    start.ids.resize(numbers_.size());
    for (const auto& [id, number] : numbers_) start.ids[number - 1] = id;
    start.facts.push_back(scene.world);
    for (const auto& [archetype, group, facts] : scene.entities) {
      whole.entities.push_back({archetype, group});
      start.facts.push_back(facts);
    }
    return whole;
  }

  // For the last scene that was made.
  bool IsAsOriginal(const Playthrough& played) const {
    const EntitySummary& was = original_.subject;
    const std::optional<Order>& given = original_.explanation.order;
    const Order order = played.order.value_or(Order());
    return played.timeline.back().state == was.state &&
           order.option == was.option && order.target == NumberOf(was.target) &&
           (was.target == 0 || order.target != 0) && order.at == was.at &&
           (!given ||
            (order.job == given->job && order.modifier == given->modifier)) &&
           std::ranges::equal(played.explanation.lines,
                              original_.explanation.lines, {}, &Line::rule,
                              &Line::rule);
  }

 private:
  bool IsEntity(const std::string& event_fact, const Value& value) const {
    const FactId namesake = pack_->schema().Find(Scope::kEntity, event_fact);
    return words_.entity_event_facts.Contains(event_fact)
               ? !ToPosition(value)
               : namesake != kNoIndex &&
                     HoldsEntities(pack_->schema().fact(namesake).type);
  }

  // Those that the subject's order, options, facts and event name.
  std::set<EntityId> Named() const {
    const EntitySummary& subject = original_.subject;
    std::set<EntityId> named = {subject.leader};
    for (const OptionTrace& option : original_.explanation.options) {
      if (!option.candidates.empty()) named.insert(option.candidates[0].target);
    }
    if (const auto& joint = original_.explanation.joint) {
      for (const auto& each : joint->partners) named.insert(each.id);
    }
    const Schema& schema = pack_->schema();
    for (FactId id = 0; id < schema.fact_count(); ++id) {
      const FactInfo& fact = schema.fact(id);
      if (fact.type != FactType::kEntity) continue;
      const Value value = original_.after.session().FactOf(
          fact.scope == Scope::kWorld ? 0 : subject.id, fact.name);
      named.insert(ToEntityId(value).value_or(0));
    }
    if (!original_.event) return named;
    for (const auto& [name, value] : original_.event->facts) {
      if (IsEntity(name, value)) named.insert(ToEntityId(value).value_or(0));
    }
    return named;
  }

  // The subject, and then by id, since ties go to the lowest.
  std::vector<EntitySummary> CastOf(size_t size) const {
    const EntitySummary& subject = original_.subject;
    const std::set<EntityId> named = Named();
    std::vector<EntitySummary> cast = original_.everyone;
    std::ranges::sort(cast, {}, [&](const EntitySummary& each) {
      const bool ally = !each.group.empty() && each.group == subject.group;
      return std::tuple(each.id != subject.id, each.id != subject.target,
                        !named.contains(each.id), !ally,
                        std::hypot(each.position[0] - subject.position[0],
                                   each.position[1] - subject.position[1],
                                   each.position[2] - subject.position[2]),
                        each.id);
    });
    cast.resize(std::min(cast.size(), size));
    std::ranges::sort(cast.begin() + 1, cast.end(), {}, &EntitySummary::id);
    return cast;
  }

  EntityId NumberOf(EntityId id) const {
    const auto found = numbers_.find(id);
    return found == numbers_.end() ? 0 : found->second;
  }

  // Without those who are not in the scene. Null if that leaves nobody.
  Value Renumbered(const Value& value) const {
    const auto* ids = std::get_if<std::vector<EntityId>>(&value);
    if (ids == nullptr) {
      const EntityId number = NumberOf(ToEntityId(value).value_or(0));
      return number == 0 ? Value() : Value(static_cast<double>(number));
    }
    std::vector<EntityId> numbers;
    for (const EntityId id : *ids) {
      if (NumberOf(id) != 0) numbers.push_back(NumberOf(id));
    }
    return numbers.empty() ? Value() : Value(numbers);
  }

  // Those that a scene can set, unless they are as in `defaults`.
  std::vector<NamedValue> FactsOf(EntityId id, const Session& defaults) const {
    const Schema& schema = pack_->schema();
    const Scope scope = id == 0 ? Scope::kWorld : Scope::kEntity;
    std::vector<NamedValue> facts;
    for (FactId column = 0; column < schema.fact_count(); ++column) {
      const FactInfo& fact = schema.fact(column);
      if (schema.Find(scope, fact.name) != column || !SceneCanSet(fact))
        continue;
      // The tick itself may have written its memory.
      const MovableSession& from =
          fact.writer == Writer::kGame ? original_.after : original_.before;
      Value value = from.session().FactOf(id, fact.name);
      if (HoldsEntities(fact.type)) value = Renumbered(value);
      if (value != Value() && value != defaults.FactOf(NumberOf(id), fact.name))
        facts.push_back({fact.name, std::move(value)});
    }
    return facts;
  }

  const Original& original_;
  const std::shared_ptr<const Pack> pack_;
  const Vocabulary words_;
  // From the match's ids to the scene's.
  std::map<EntityId, EntityId> numbers_;
};

// Gives `setup` a wait and a seed with which it goes as the match did, if any.
absl::StatusOr<bool> Rehearse(const SceneMaker& maker,
                              const std::shared_ptr<const Pack>& pack,
                              Setup& setup) {
  for (const size_t wait : kWaits) {
    setup.ticks = wait;
    const absl::StatusOr<Situation> situation = SituationOf(setup, *pack);
    if (!situation.ok()) return situation.status();
    const size_t seeds = std::min(kMostSeeds, kMostTicksAWait / (wait + 1));
    for (setup.seed = 0; setup.seed < seeds; ++setup.seed) {
      const auto played = Play(pack, *situation, setup.seed, true);
      if (!played.ok()) return played.status();
      if (maker.IsAsOriginal(*played)) return true;
    }
  }
  setup.ticks = setup.seed = 0;
  return false;
}

}  // namespace

absl::StatusOr<Staging> Stage(const SavedTick& saved, EntityId id,
                              const std::shared_ptr<const Pack>& pack,
                              SceneKind scene) {
  const absl::StatusOr<Original> original = Replay(saved, id);
  if (!original.ok()) return original.status();
  const size_t entities = original->everyone.size();
  SceneMaker maker(*original, pack);
  Staging staging{.summary = original->explanation.summary};
  for (const size_t size : kCastSizes) {
    absl::StatusOr<Setup> setup = maker.SceneOf(size);
    if (!setup.ok()) return setup.status();
    staging.setup = *std::move(setup);
    staging.left_out = entities - staging.setup.entities.size();
    if (scene == SceneKind::kPlainIfPossible) {
      const absl::StatusOr<bool> same = Rehearse(maker, pack, staging.setup);
      if (!same.ok()) return same.status();
      staging.same = *same;
    }
    if (staging.same || size >= entities) break;
  }
  if (staging.same || saved.checkpoint.size() > kMostMomentBytes)
    return staging;

  absl::StatusOr<Setup> whole = maker.Whole(staging.setup, saved);
  if (!whole.ok()) return whole.status();
  staging.setup = *std::move(whole);
  const absl::StatusOr<Situation> situation = SituationOf(staging.setup, *pack);
  if (!situation.ok()) return situation.status();
  const auto played = Play(pack, *situation, 0, /*explained=*/true);
  if (!played.ok()) return played.status();
  staging.same = played->explanation.summary == staging.summary;
  return staging;
}

}  // namespace wits::studio
