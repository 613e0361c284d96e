#include "server/studio/sandbox.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <utility>
#include <variant>

#include "core/base/text.h"
#include "core/facts/event_board.h"
#include "core/facts/values.h"
#include "core/session/session.h"
#include "server/scenarios/joined_tick.h"
#include "server/studio/stray_names.h"

namespace wits::studio {
namespace {

constexpr double kTicksASecond = 10;
constexpr size_t kMostNotices = 20;

std::vector<Tick> TicksOf(const Situation& situation) {
  std::vector<Tick> ticks;
  for (const Situation::Step& step : situation.steps) {
    ticks.push_back(step.tick);
    ticks.resize(ticks.size() + std::lround(step.wait / situation.tick));
  }
  if (situation.moment) ticks[0] = Joined(situation.moment->tick, ticks[0]);
  for (size_t i = 1; i < ticks.size(); ++i) {
    ticks[i].time = ticks[0].time + static_cast<double>(i) * situation.tick;
  }
  return ticks;
}

void Note(EntityId subject, const Decisions& decisions, Playthrough& played) {
  const auto order = std::ranges::find(decisions.orders, subject, &Order::id);
  if (order != decisions.orders.end()) played.order = *order;
  std::vector<Line>& lines = played.explanation.lines = decisions.lines;
  std::erase_if(lines, [&](const Line& line) { return line.id != subject; });
  for (const Notice& notice : decisions.notices) {
    if (played.notices.size() < kMostNotices) played.notices.push_back(notice);
  }
}

void Set(std::string_view name, const Value& value,
         std::vector<NamedValue>& facts) {
  std::erase_if(facts, [&](const NamedValue& fact) {
    return EqualsIgnoringCase(fact.name, name);
  });
  facts.push_back({std::string(name), value});
}

void Raise(const Setup& setup, EntityId subject, Tick& tick) {
  Event event{.id = subject, .name = setup.topic, .interrupt = true};
  for (const auto& [name, value] : setup.event) {
    if (const auto own = NameWithin("world.", name)) {
      Set(*own, value, tick.world);
    } else {
      Set(NameWithin("event.", name).value_or(name), value, event.facts);
    }
  }
  tick.events.push_back(std::move(event));
}

// As the trials behind "why not" make it.
void Make(const FactValue& change, Tick& tick) {
  if (change.id == 0) return Set(change.name, change.value, tick.world);
  for (Event& event : tick.events) {
    if (event.id == change.id && FindFact(event.facts, change.name) != nullptr)
      Set(change.name, change.value, event.facts);
  }
  const auto entity =
      std::ranges::find(tick.entities, change.id, &EntityUpdate::id);
  if (entity != tick.entities.end())
    return Set(change.name, change.value, entity->facts);
  tick.entities.push_back(
      {.id = change.id, .facts = {{change.name, change.value}}});
}

// No tick may set a memory fact, but it may hold a context that does.
void MoveMemory(EntityId id, const Schema& schema,
                std::vector<NamedValue>& facts,
                std::vector<Context>& contexts) {
  const auto is_sent = [&](const NamedValue& each) {
    const FactId fact =
        schema.Find(id == 0 ? Scope::kWorld : Scope::kEntity, each.name);
    return fact == kNoIndex || schema.fact(fact).writer != Writer::kMemory;
  };
  const auto memory = std::ranges::stable_partition(facts, is_sent);
  for (const auto& [name, value] : memory)
    contexts.push_back({id, name, value});
  facts.erase(memory.begin(), memory.end());
}

void Populate(const Setup& setup, Situation& situation) {
  situation.seed = setup.seed;
  situation.watched = {1};
  Tick& first = situation.steps[0].tick;
  first.world = setup.world;
  for (const auto& [archetype, group, facts] : setup.entities) {
    const EntityId id = first.entities.size() + 1;
    first.entities.push_back(
        {.id = id, .archetype = archetype, .facts = facts});
    if (!group.empty()) first.entities.back().group = group;
    situation.entity_names[id] =
        Cat(archetype.empty() ? "entity" : archetype, "_", id);
  }
}

// Puts ids in the place of the scene's numbers.
std::vector<NamedValue> WithIds(std::vector<NamedValue> facts, Scope scope,
                                const std::vector<EntityId>& ids,
                                const Schema& schema) {
  const auto id_of = [&](EntityId number) {
    return number >= 1 && number <= ids.size() ? ids[number - 1] : 0;
  };
  for (auto& [name, value] : facts) {
    const FactId fact = schema.Find(scope, name);
    if (fact == kNoIndex) continue;
    const FactType type = schema.fact(fact).type;
    auto* const list = std::get_if<std::vector<EntityId>>(&value);
    if (type == FactType::kEntity) {
      value = EntityValue(id_of(ToEntityId(value).value_or(0)));
    } else if (type == FactType::kEntities && list != nullptr) {
      std::ranges::transform(*list, list->begin(), id_of);
    }
  }
  return facts;
}

absl::Status Resume(const Setup& setup, const Schema& schema,
                    Situation& situation) {
  const std::vector<EntityId>& ids = setup.start->ids;
  if (ids.empty() || ids.size() != setup.entities.size())
    return absl::InvalidArgumentError("'start' needs an id for each entity");
  absl::StatusOr<SavedMoment> moment = DecodeMoment(setup.start->moment);
  if (!moment.ok()) {
    return absl::InvalidArgumentError(
        "the scene's 'start' is cut or changed; open its tick again");
  }
  situation.moment = *std::move(moment);
  situation.watched = {ids.front()};
  Tick& first = situation.steps[0].tick;
  first.world = WithIds(setup.world, Scope::kWorld, ids, schema);
  for (size_t i = 0; i < ids.size(); ++i) {
    const std::vector<NamedValue>& facts = setup.entities[i].facts;
    if (facts.empty()) continue;
    first.entities.push_back(
        {.id = ids[i], .facts = WithIds(facts, Scope::kEntity, ids, schema)});
  }
  return absl::OkStatus();
}

}  // namespace

bool SceneCanSet(const FactInfo& fact) {
  return fact.writer == Writer::kGame ||
         (fact.writer == Writer::kMemory && fact.type != FactType::kPosition &&
          fact.type != FactType::kEntities);
}

absl::StatusOr<Situation> SituationOf(const Setup& setup, const Pack& pack) {
  Situation situation{.tick = 1 / kTicksASecond, .steps = {{}}};
  if (!setup.start) {
    Populate(setup, situation);
  } else if (auto status = Resume(setup, pack.schema(), situation);
             !status.ok()) {
    return status;
  }
  Tick& first = situation.steps[0].tick;
  MoveMemory(0, pack.schema(), first.world, first.contexts);
  for (EntityUpdate& entity : first.entities)
    MoveMemory(entity.id, pack.schema(), entity.facts, first.contexts);
  if (setup.ticks > 0) {
    situation.steps[0].wait =
        static_cast<double>(setup.ticks - 1) / kTicksASecond;
    situation.steps.emplace_back();
  }
  Tick& last = situation.steps.back().tick;
  if (!setup.topic.empty()) Raise(setup, situation.watched.front(), last);
  if (setup.changes) {
    for (const FactValue& change : *setup.changes) Make(change, last);
  }
  return situation;
}

absl::StatusOr<Playthrough> Play(const std::shared_ptr<const Pack>& pack,
                                 const Situation& situation, uint64_t seed,
                                 bool explained) {
  const std::vector<Tick> ticks = TicksOf(situation);
  Playthrough played{.ticks = ticks.size()};
  const EntityId subject = situation.watched.front();
  Session session(pack, seed);
  if (situation.moment) {
    auto loaded = Session::Load(pack, situation.moment->checkpoint);
    if (!loaded.ok()) return loaded.status();
    session = *std::move(loaded);
  }
  Decisions decisions;
  for (const Tick& tick : ticks) {
    if (explained && &tick == &ticks.back()) {
      played.saved = {.pack = pack, .checkpoint = session.Save(), .tick = tick};
    }
    const absl::Status status =
        explained ? session.Step(tick, decisions, {subject}, played.explanation)
                  : session.Step(tick, decisions);
    if (!status.ok()) return status;
    Note(subject, decisions, played);
    if (explained) {
      AddToTimeline(
          EntryOf(&tick - ticks.data() + 1, played.explanation, session),
          played.timeline);
    }
  }
  return played;
}

}  // namespace wits::studio
