#ifndef WITS_CORE_RECORDING_FIELDS_H_
#define WITS_CORE_RECORDING_FIELDS_H_

#include <concepts>
#include <type_traits>

#include "core/recording/records.h"

namespace wits {

// The fields of all that is recorded, in the order of their bytes, so a change
// here is a change of format. Each list names every field: a new one stops the
// build until it has been given a place.

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

void ForFields(Is<NamedValue> auto& all, auto& use) {
  auto& [name, value] = all;
  use(name, value);
}

void ForFields(Is<EntityUpdate> auto& all, auto& use) {
  auto& [id, archetype, group, facts] = all;
  use(id, archetype, group, facts);
}

void ForFields(Is<FactColumn> auto& all, auto& use) {
  auto& [key, rows, numbers, flags, symbols, entities, values] = all;
  use(key, rows, numbers, flags, symbols, entities, values);
}

void ForFields(Is<Event> auto& all, auto& use) {
  auto& [id, name, facts, interrupt] = all;
  use(id, name, facts, interrupt);
}

void ForFields(Is<Report> auto& all, auto& use) {
  auto& [id, order, line, status] = all;
  use(id, order, line, status);
}

void ForFields(Is<Context> auto& all, auto& use) {
  auto& [id, name, value, duration] = all;
  use(id, name, value, duration);
}

void ForFields(Is<SpawnRequest> auto& all, auto& use) {
  auto& [id, arena, archetype, group] = all;
  use(id, arena, archetype, group);
}

void ForFields(Is<Tick> auto& all, auto& use) {
  auto& [time, world, entities, names, ids, columns, events, reports, contexts,
         spawns, removed, heard] = all;
  use(time, world, entities, names, ids, columns, events, reports, contexts,
      spawns, removed, heard);
}

void ForFields(Is<Order> auto& all, auto& use) {
  auto& [id, order, state, option, job, modifier, target, score, params, at] =
      all;
  use(id, order, state, option, job, modifier, target, score, params, at);
}

void ForFields(Is<Fire> auto& all, auto& use) {
  auto& [target, input, delay] = all;
  use(target, input, delay);
}

void ForFields(Is<Line> auto& all, auto& use) {
  auto& [id, line, topic, rule, type, text, predelay, delay, weapondelay,
         soundlevel, noscene, stop_on_nonidle, fire, key, audio, seconds, cuts,
         args] = all;
  use(id, line, topic, rule, type, text, predelay, delay, weapondelay,
      soundlevel, noscene, stop_on_nonidle, fire, key, audio, seconds, cuts,
      args);
}

void ForFields(Is<Spawn> auto& all, auto& use) {
  auto& [id, zone, point, arena, archetype, group] = all;
  use(id, zone, point, arena, archetype, group);
}

void ForFields(Is<Notice> auto& all, auto& use) {
  auto& [id, message] = all;
  use(id, message);
}

void ForFields(Is<Decisions> auto& all, auto& use) {
  auto& [time, revision, orders, lines, spawns, notices] = all;
  use(time, revision, orders, lines, spawns, notices);
}

void ForFields(Is<SessionStart> auto& all, auto& use) {
  auto& [seed, names, checkpoint, language] = all;
  use(seed, names, checkpoint, language);
}

// Only the limits on size. A tick is recorded once it has been decided,
// whatever work that took.
void ForFields(Is<Limits> auto& all, auto& use) {
  static_assert(sizeof all.bytes == 8);
  use(all.entities, all.keys, all.bytes, all.notices);
}

void ForFields(Is<RecordedStart> auto& all, auto& use) {
  auto& [start, limits, engine, match] = all;
  use(start, limits, engine, match);
}

void ForFields(Is<RecordedPack> auto& all, auto& use) {
  auto& [files, origin] = all;
  auto& [folder_name, lone_script] = origin;
  use(folder_name, lone_script, files);
}

void ForFields(Is<RecordedTick> auto& all, auto& use) {
  auto& [tick, decisions] = all;
  use(tick, decisions);
}

void ForFields(Is<Keyframe> auto& all, auto& use) {
  auto& [state, jump] = all;
  use(state, jump);
}

}  // namespace wits

#endif  // WITS_CORE_RECORDING_FIELDS_H_
