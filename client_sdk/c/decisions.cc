#include "client_sdk/c/decisions.h"

#include <cstddef>
#include <string>
#include <variant>

namespace wits::c {
namespace {

wits_value ShowValue(const Value& value) {
  wits_value view = {.kind = WITS_NOTHING, .text = ""};
  if (const auto* flag = std::get_if<bool>(&value)) {
    view.kind = WITS_BOOL;
    view.flag = *flag;
  } else if (const auto* number = std::get_if<double>(&value)) {
    view.kind = WITS_NUMBER;
    view.number = *number;
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    view.kind = WITS_TEXT;
    view.text = text->c_str();
  } else if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    view.kind = WITS_ENTITIES;
    view.entities = ids->data();
    view.entity_count = ids->size();
  } else if (const auto* at = std::get_if<Position>(&value)) {
    wits_make_position((*at)[0], (*at)[1], (*at)[2], &view);
  }
  return view;
}

wits_spawn ShowSpawn(const Spawn& spawn) {
  return {.id = spawn.id,
          .zone = spawn.zone.c_str(),
          .point = spawn.point.c_str(),
          .arena = spawn.arena.c_str(),
          .archetype = spawn.archetype.c_str(),
          .group = spawn.group.c_str()};
}

wits_notice ShowNotice(const Notice& notice) {
  return {notice.id, notice.message.c_str()};
}

wits_explanation ShowExplanation(const Explained& explained) {
  return {.id = explained.id,
          .why_not = explained.why_not.c_str(),
          .text = explained.text.c_str(),
          .json = explained.json.c_str(),
          .error = explained.error.c_str()};
}

}  // namespace

const wits_decisions* DecisionsView::Show(
    const std::vector<Explained>& explanations) {
  // Orders and lines point into these, so they must not move as they fill.
  size_t param_count = 0;
  for (const Order& order : source_.orders) param_count += order.params.size();
  for (const Line& line : source_.lines) param_count += line.args.size();
  params_.clear();
  params_.reserve(param_count);
  places_.clear();
  places_.reserve(source_.orders.size());
  fires_.clear();
  fires_.reserve(source_.lines.size());

  const auto show_order = [&](const Order& order) { return ShowOrder(order); };
  const auto show_line = [&](const Line& line) { return ShowLine(line); };
  view_ = {.time = source_.time,
           .revision = source_.revision.c_str(),
           .orders = orders_.Assign(source_.orders, show_order),
           .order_count = source_.orders.size(),
           .lines = lines_.Assign(source_.lines, show_line),
           .line_count = source_.lines.size(),
           .spawns = spawns_.Assign(source_.spawns, ShowSpawn),
           .spawn_count = source_.spawns.size(),
           .notices = notices_.Assign(source_.notices, ShowNotice),
           .notice_count = source_.notices.size(),
           .explanations = explanations_.Assign(explanations, ShowExplanation),
           .explanation_count = explanations.size()};
  return &view_;
}

const wits_named_value* DecisionsView::ShowValues(
    const std::vector<NamedValue>& values) {
  const size_t first = params_.size();
  for (const auto& [name, value] : values) {
    params_.push_back({name.c_str(), ShowValue(value)});
  }
  return params_.data() + first;
}

wits_order DecisionsView::ShowOrder(const Order& order) {
  if (const auto& at = order.at)
    places_.push_back({(*at)[0], (*at)[1], (*at)[2]});
  return {.id = order.id,
          .target = order.target,
          .order = order.order,
          .score = order.score,
          .state = order.state.c_str(),
          .option = order.option.c_str(),
          .job = order.job.c_str(),
          .modifier = order.modifier.c_str(),
          .params = ShowValues(order.params),
          .param_count = order.params.size(),
          .at = order.at ? &places_.back() : nullptr};
}

wits_line DecisionsView::ShowLine(const Line& line) {
  if (line.fire) {
    fires_.push_back({line.fire->target.c_str(), line.fire->input.c_str(),
                      line.fire->delay});
  }
  return {.id = line.id,
          .line = line.line,
          .predelay = line.predelay,
          .delay = line.delay,
          .weapondelay = line.weapondelay,
          .noscene = line.noscene,
          .stop_on_nonidle = line.stop_on_nonidle,
          .topic = line.topic.c_str(),
          .rule = line.rule.c_str(),
          .type = line.type.c_str(),
          .text = line.text.c_str(),
          .soundlevel = line.soundlevel.c_str(),
          .fire = line.fire ? &fires_.back() : nullptr,
          .key = line.key.c_str(),
          .audio = line.audio.c_str(),
          .seconds = line.seconds,
          .cuts = line.cuts,
          .args = ShowValues(line.args),
          .arg_count = line.args.size()};
}

}  // namespace wits::c
