#include "client_sdk/godot/native/answers.h"

#include <string>
#include <variant>

namespace wits::godot {
namespace {

Variant Integer(uint64_t number) { return static_cast<int64_t>(number); }

struct ValueWriter {
  Variant operator()(std::monostate) const { return {}; }
  Variant operator()(Malformed) const { return {}; }
  Variant operator()(bool flag) const { return flag; }
  Variant operator()(double number) const { return number; }
  Variant operator()(const std::string& text) const { return text; }
  Variant operator()(const Position& at) const {
    return Position{at[0] * unit_size, at[1] * unit_size, at[2] * unit_size};
  }
  Variant operator()(const std::vector<EntityId>& ids) const {
    Variant array = Variant::Array();
    for (const EntityId id : ids) array.Call("append", {Integer(id)});
    return array;
  }
  Variant operator()(const std::vector<NamedValue>& values) const {
    Variant named = Variant::Dictionary();
    for (const auto& [name, value] : values) {
      named.Set(name, std::visit(*this, value));
    }
    return named;
  }

  float unit_size;
};

Variant Describe(const Spawn& spawn) {
  return Variant::Dictionary({{"kind", "spawn"},
                              {"id", Integer(spawn.id)},
                              {"arena", spawn.arena},
                              {"zone", spawn.zone},
                              {"point", spawn.point},
                              {"archetype", spawn.archetype},
                              {"group", spawn.group}});
}

// Orders are many, so they leave out what is empty.
Variant Describe(const Order& order, const ValueWriter& write) {
  Variant made = Variant::Dictionary({{"kind", "order"},
                                      {"id", Integer(order.id)},
                                      {"number", Integer(order.order)},
                                      {"job", order.job},
                                      {"option", order.option},
                                      {"score", order.score}});
  if (!order.state.empty()) made.Set("state", order.state);
  if (!order.modifier.empty()) made.Set("modifier", order.modifier);
  if (order.target != 0) made.Set("target", Integer(order.target));
  if (order.at) made.Set("at", write(*order.at));
  if (!order.params.empty()) made.Set("params", write(order.params));
  return made;
}

Variant Describe(const Line& line, const ValueWriter& write) {
  Variant options =
      Variant::Dictionary({{"type", line.type},
                           {"predelay", line.predelay},
                           {"delay", line.delay},
                           {"weapondelay", line.weapondelay},
                           {"soundlevel", line.soundlevel},
                           {"noscene", line.noscene},
                           {"stop_on_nonidle", line.stop_on_nonidle}});
  if (line.fire) {
    options.Set("fire", Variant::Dictionary({{"target", line.fire->target},
                                             {"input", line.fire->input},
                                             {"delay", line.fire->delay}}));
  }
  return Variant::Dictionary({{"kind", "line"},
                              {"id", Integer(line.id)},
                              {"number", Integer(line.line)},
                              {"concept", line.topic},
                              {"rule", line.rule},
                              {"key", line.key},
                              {"text", line.text},
                              {"audio", line.audio},
                              {"seconds", line.seconds},
                              {"cuts", Integer(line.cuts)},
                              {"args", write(line.args)},
                              {"options", options}});
}

Variant Describe(const char* kind, EntityId id, const std::string& text) {
  return Variant::Dictionary(
      {{"kind", kind}, {"id", Integer(id)}, {"text", text}});
}

}  // namespace

void AppendAnswers(const Decisions& decisions,
                   const std::vector<Explained>& explanations, float unit_size,
                   Variant& answers) {
  const ValueWriter write{unit_size};
  const auto add = [&](const Variant& one) { answers.Call("append", {one}); };
  for (const Spawn& spawn : decisions.spawns) add(Describe(spawn));
  for (const Order& order : decisions.orders) add(Describe(order, write));
  for (const Line& line : decisions.lines) add(Describe(line, write));
  for (const auto& [id, message] : decisions.notices) {
    add(Describe("notice", id, message));
  }
  for (const Explained& each : explanations) {
    add(Describe("explanation", each.id,
                 each.error.empty() ? each.text : each.error));
  }
}

}  // namespace wits::godot
