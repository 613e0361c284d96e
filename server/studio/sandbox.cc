#include "server/studio/sandbox.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>

#include "core/base/text.h"
#include "core/session/session.h"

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
  if (!setup.topic.empty()) {
    situation.steps.back().tick.events.push_back({.id = kSubject,
                                                  .name = setup.topic,
                                                  .facts = setup.event,
                                                  .interrupt = true});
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
