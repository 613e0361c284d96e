#include "server/studio/sandbox.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/facts/event_board.h"
#include "core/session/session.h"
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
  for (size_t i = 0; i < ticks.size(); ++i) {
    ticks[i].time = static_cast<double>(i) * situation.tick;
  }
  return ticks;
}

void Note(const Decisions& decisions, Playthrough& played) {
  const auto order = std::ranges::find(decisions.orders, kSubject, &Order::id);
  if (order != decisions.orders.end()) played.order = *order;
  std::vector<Line>& lines = played.explanation.lines = decisions.lines;
  std::erase_if(lines, [](const Line& line) { return line.id != kSubject; });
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

void Raise(const Setup& setup, Tick& tick) {
  Event event{.id = kSubject, .name = setup.topic, .interrupt = true};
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

}  // namespace

Situation SituationOf(const Setup& setup) {
  Situation situation{.seed = setup.seed,
                      .tick = 1 / kTicksASecond,
                      .steps = {{.tick = {.world = setup.world}}},
                      .watched = {kSubject}};
  std::vector<EntityUpdate>& entities = situation.steps[0].tick.entities;
  for (const auto& [archetype, group, facts] : setup.entities) {
    const EntityId id = entities.size() + 1;
    entities.push_back({.id = id, .archetype = archetype, .facts = facts});
    if (!group.empty()) entities.back().group = group;
    situation.entity_names[id] =
        Cat(archetype.empty() ? "entity" : archetype, "_", id);
  }
  if (setup.ticks > 0) {
    situation.steps[0].wait =
        static_cast<double>(setup.ticks - 1) / kTicksASecond;
    situation.steps.emplace_back();
  }
  Tick& last = situation.steps.back().tick;
  if (!setup.topic.empty()) Raise(setup, last);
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
  Session session(pack, seed);
  Decisions decisions;
  for (const Tick& tick : ticks) {
    if (explained && &tick == &ticks.back()) {
      played.saved = {.pack = pack, .checkpoint = session.Save(), .tick = tick};
    }
    const absl::Status status =
        explained
            ? session.Step(tick, decisions, {kSubject}, played.explanation)
            : session.Step(tick, decisions);
    if (!status.ok()) return status;
    Note(decisions, played);
    if (explained) AddToTimeline(played.explanation, played.timeline);
  }
  return played;
}

}  // namespace wits::studio
