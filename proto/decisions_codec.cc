#include "proto/codec.h"
#include "proto/fields.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

void EncodeOrder(const Order& order, v1::Order& message) {
  message.set_id(order.id);
  message.set_order(order.order);
  Encode(order.state, *message.mutable_state());
  Encode(order.option, *message.mutable_option());
  Encode(order.job, *message.mutable_job());
  Encode(order.modifier, *message.mutable_modifier());
  message.set_target(order.target);
  message.set_score(order.score);
  if (!order.params.empty())
    EncodeParams(order.params, *message.mutable_params());
  if (order.at) message.mutable_at()->Add(order.at->begin(), order.at->end());
}

void DecodeOrder(const v1::Order& message, Order& order) {
  order.id = message.id();
  order.order = message.order();
  order.state = message.state();
  order.option = message.option();
  order.job = message.job();
  order.modifier = message.modifier();
  order.target = message.target();
  order.score = message.score();
  DecodeParams(message.params(), order.params);
  order.at.reset();
  if (message.at_size() == 3) {
    order.at = Position{message.at(0), message.at(1), message.at(2)};
  }
}

void EncodeFire(const Fire& fire, v1::Fire& message) {
  Encode(fire.target, *message.mutable_target());
  Encode(fire.input, *message.mutable_input());
  message.set_delay(fire.delay);
}

void EncodeLine(const Line& line, v1::Line& message) {
  message.set_id(line.id);
  message.set_line(line.line);
  Encode(line.topic, *message.mutable_topic());
  Encode(line.rule, *message.mutable_rule());
  Encode(line.type, *message.mutable_type());
  Encode(line.text, *message.mutable_text());
  message.set_predelay(line.predelay);
  message.set_delay(line.delay);
  message.set_weapondelay(line.weapondelay);
  Encode(line.soundlevel, *message.mutable_soundlevel());
  message.set_noscene(line.noscene);
  message.set_stop_on_nonidle(line.stop_on_nonidle);
  if (line.fire) EncodeFire(*line.fire, *message.mutable_fire());
  Encode(line.key, *message.mutable_key());
  if (!line.audio.empty()) Encode(line.audio, *message.mutable_audio());
  message.set_seconds(line.seconds);
  message.set_cuts(line.cuts);
  if (!line.args.empty()) Encode(line.args, *message.mutable_args());
}

void DecodeLine(const v1::Line& message, Line& line) {
  line.id = message.id();
  line.line = message.line();
  line.topic = message.topic();
  line.rule = message.rule();
  line.type = message.type();
  line.text = message.text();
  line.predelay = message.predelay();
  line.delay = message.delay();
  line.weapondelay = message.weapondelay();
  line.soundlevel = message.soundlevel();
  line.noscene = message.noscene();
  line.stop_on_nonidle = message.stop_on_nonidle();
  line.key = message.key();
  line.audio = message.audio();
  line.seconds = message.seconds();
  line.cuts = message.cuts();
  DecodeSorted(message.args(), line.args);
  line.fire.reset();
  if (message.has_fire()) {
    line.fire = Fire{.target = message.fire().target(),
                     .input = message.fire().input(),
                     .delay = message.fire().delay()};
  }
}

void EncodeSpawn(const Spawn& spawn, v1::Spawn& message) {
  message.set_id(spawn.id);
  Encode(spawn.zone, *message.mutable_zone());
  Encode(spawn.point, *message.mutable_point());
  Encode(spawn.arena, *message.mutable_arena());
  Encode(spawn.archetype, *message.mutable_archetype());
  Encode(spawn.group, *message.mutable_group());
}

void DecodeSpawn(const v1::Spawn& message, Spawn& spawn) {
  spawn.id = message.id();
  spawn.zone = message.zone();
  spawn.point = message.point();
  spawn.arena = message.arena();
  spawn.archetype = message.archetype();
  spawn.group = message.group();
}

void EncodeNotice(const Notice& notice, v1::Notice& message) {
  message.set_id(notice.id);
  Encode(notice.message, *message.mutable_message());
}

void DecodeNotice(const v1::Notice& message, Notice& notice) {
  notice.id = message.id();
  notice.message = message.message();
}

}  // namespace

void Encode(const Decisions& decisions, v1::Decisions& message) {
  message.Clear();
  message.set_time(decisions.time);
  message.set_revision(decisions.revision);
  EncodeEach(decisions.orders, *message.mutable_orders(), EncodeOrder);
  EncodeEach(decisions.lines, *message.mutable_lines(), EncodeLine);
  EncodeEach(decisions.spawns, *message.mutable_spawns(), EncodeSpawn);
  EncodeEach(decisions.notices, *message.mutable_notices(), EncodeNotice);
}

void Decode(const v1::Decisions& message, Decisions& decisions) {
  decisions.time = message.time();
  decisions.revision = message.revision();
  DecodeEach(message.orders(), decisions.orders, DecodeOrder);
  DecodeEach(message.lines(), decisions.lines, DecodeLine);
  DecodeEach(message.spawns(), decisions.spawns, DecodeSpawn);
  DecodeEach(message.notices(), decisions.notices, DecodeNotice);
}

void Encode(float score, std::span<const std::string_view> rules,
            v1::MatchResponse& message) {
  message.Clear();
  message.set_score(score);
  for (const std::string_view rule : rules) {
    Encode(std::string(rule), *message.add_rules());
  }
}

}  // namespace wits
