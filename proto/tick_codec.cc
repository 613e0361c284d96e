#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/facts/normal_form.h"
#include "proto/codec.h"
#include "proto/fields.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

template <typename Field, typename T>
void Append(const std::vector<T>& items, Field& field) {
  field.Add(items.begin(), items.end());
}

template <typename Field, typename T>
void Assign(const Field& field, std::vector<T>& items) {
  items.assign(field.begin(), field.end());
}

void EncodeEntity(const EntityUpdate& entity, v1::Entity& message) {
  message.set_id(entity.id);
  Encode(entity.archetype, *message.mutable_archetype());
  if (entity.group) Encode(*entity.group, *message.mutable_group());
  if (!entity.facts.empty()) Encode(entity.facts, *message.mutable_facts());
}

void DecodeEntity(const v1::Entity& message, EntityUpdate& entity) {
  entity.id = message.id();
  entity.archetype = message.archetype();
  entity.group.reset();
  if (message.has_group()) entity.group = message.group();
  DecodeSorted(message.facts(), entity.facts);
}

void EncodeColumn(const FactColumn& column, v1::Column& message) {
  message.set_key(column.key);
  Append(column.rows, *message.mutable_rows());
  Append(column.numbers, *message.mutable_numbers());
  Append(column.flags, *message.mutable_flags());
  Append(column.symbols, *message.mutable_symbols());
  Append(column.entities, *message.mutable_entities());
  EncodeEach(column.values, *message.mutable_values(), Encode);
}

void DecodeColumn(const v1::Column& message, FactColumn& column) {
  column.key = message.key();
  Assign(message.rows(), column.rows);
  Assign(message.numbers(), column.numbers);
  Assign(message.flags(), column.flags);
  Assign(message.symbols(), column.symbols);
  Assign(message.entities(), column.entities);
  DecodeEach(message.values(), column.values, Decode);
}

void EncodeEvent(const Event& event, v1::Event& message) {
  message.set_id(event.id);
  Encode(event.name, *message.mutable_name());
  if (!event.facts.empty()) Encode(event.facts, *message.mutable_facts());
  message.set_interrupt(event.interrupt);
}

void DecodeEvent(const v1::Event& message, Event& event) {
  event.id = message.id();
  event.name = message.name();
  DecodeSorted(message.facts(), event.facts);
  event.interrupt = message.interrupt();
}

void EncodeReport(const Report& report, v1::Report& message) {
  message.set_id(report.id);
  message.set_order(report.order);
  message.set_line(report.line);
  if (report.status == Outcome::kDone) message.set_status("done");
  if (report.status == Outcome::kFailed) message.set_status("failed");
}

Outcome OutcomeNamed(const std::string& name) {
  if (EqualsIgnoringCase(name, "done")) return Outcome::kDone;
  if (EqualsIgnoringCase(name, "failed")) return Outcome::kFailed;
  return Outcome::kNone;
}

void DecodeReport(const v1::Report& message, Report& report) {
  report.id = message.id();
  report.order = message.order();
  report.line = message.line();
  report.status = OutcomeNamed(message.status());
}

void EncodeSpawn(const SpawnRequest& spawn, v1::SpawnRequest& message) {
  message.set_id(spawn.id);
  Encode(spawn.arena, *message.mutable_arena());
  Encode(spawn.archetype, *message.mutable_archetype());
  Encode(spawn.group, *message.mutable_group());
}

void DecodeSpawn(const v1::SpawnRequest& message, SpawnRequest& spawn) {
  spawn.id = message.id();
  spawn.arena = message.arena();
  spawn.archetype = message.archetype();
  spawn.group = message.group();
}

void EncodeContext(const Context& context, v1::Context& message) {
  message.set_id(context.id);
  Encode(context.name, *message.mutable_name());
  Encode(context.value, *message.mutable_value());
  message.set_duration(context.duration);
}

void DecodeContext(const v1::Context& message, Context& context) {
  context.id = message.id();
  context.name = message.name();
  Decode(message.value(), context.value);
  context.duration = message.duration();
}

}  // namespace

void Encode(const Hello& hello, v1::Hello& message) {
  message.Clear();
  message.set_seed(hello.seed);
  EncodeEach(hello.names, *message.mutable_names(), Encode);
  message.set_checkpoint(hello.checkpoint);
  Encode(hello.pack, *message.mutable_pack());
  Encode(hello.version, *message.mutable_version());
  message.set_resumable(hello.resumable);
  Encode(hello.language, *message.mutable_language());
  Encode(hello.match, *message.mutable_match());
  message.set_wants_pack(hello.wants_pack);
  Encode(hello.held_revision, *message.mutable_held_revision());
  message.set_takes_parts(hello.takes_parts);
}

void Decode(const v1::Hello& message, Hello& hello) {
  hello.seed = message.seed();
  Assign(message.names(), hello.names);
  hello.checkpoint = message.checkpoint();
  hello.pack = message.pack();
  hello.version = message.version();
  hello.resumable = message.resumable();
  hello.language = message.language();
  hello.match = message.match();
  hello.wants_pack = message.wants_pack();
  hello.held_revision = message.held_revision();
  hello.takes_parts = message.takes_parts();
  for (std::string& name : hello.names) Normalize(name);
  Normalize(hello.pack);
  Normalize(hello.version);
  Normalize(hello.match);
}

void Encode(const Tick& tick, v1::Tick& message) {
  message.Clear();
  message.set_time(tick.time);
  if (!tick.world.empty()) Encode(tick.world, *message.mutable_world());
  EncodeEach(tick.entities, *message.mutable_entities(), EncodeEntity);
  EncodeEach(tick.names, *message.mutable_names(), Encode);
  Append(tick.ids, *message.mutable_ids());
  EncodeEach(tick.columns, *message.mutable_columns(), EncodeColumn);
  EncodeEach(tick.events, *message.mutable_events(), EncodeEvent);
  EncodeEach(tick.reports, *message.mutable_reports(), EncodeReport);
  EncodeEach(tick.contexts, *message.mutable_contexts(), EncodeContext);
  EncodeEach(tick.spawns, *message.mutable_spawns(), EncodeSpawn);
  Append(tick.removed, *message.mutable_removed());
  if (tick.heard) Encode(*tick.heard, *message.mutable_heard());
}

void Decode(const v1::Tick& message, Tick& tick) {
  tick.time = message.time();
  DecodeSorted(message.world(), tick.world);
  DecodeEach(message.entities(), tick.entities, DecodeEntity);
  Assign(message.names(), tick.names);
  Assign(message.ids(), tick.ids);
  DecodeEach(message.columns(), tick.columns, DecodeColumn);
  DecodeEach(message.events(), tick.events, DecodeEvent);
  DecodeEach(message.reports(), tick.reports, DecodeReport);
  DecodeEach(message.contexts(), tick.contexts, DecodeContext);
  DecodeEach(message.spawns(), tick.spawns, DecodeSpawn);
  Assign(message.removed(), tick.removed);
  tick.heard.reset();
  if (message.has_heard()) Decode(message.heard(), tick.heard.emplace());
  Normalize(tick);
}

}  // namespace wits
