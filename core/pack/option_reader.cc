#include "core/pack/option_reader.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/pack/fact_reader.h"
#include "core/pack/plan_reader.h"

namespace wits {
namespace {

std::vector<std::string_view> OptionKeysAnd(
    std::initializer_list<std::string_view> own) {
  std::vector<std::string_view> keys = {
      "job",   "params",   "say",      "targets",  "max_targets", "when",
      "until", "priority", "min_time", "max_time", "cooldown",    "claim",
      "limit", "pool",     "retry",    "revisit",  "fail",        "steps",
      "with",  "start",    "done",     "failed"};
  keys.insert(keys.end(), own);
  return keys;
}

RingSpec ReadRing(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a ring of places",
                      {"around", "radius", "points"});
  RingSpec ring;
  if (const YamlNode* around = fields.Require("around"))
    ring.around = reader.ExpressionOrPosition(*around);
  if (const YamlNode* points = fields.Find("points"))
    ring.points = reader.Count(*points, 1, kMostPlaces).value_or(1);
  const YamlNode* radii = fields.Require("radius");
  if (radii == nullptr) return ring;
  const std::span<const YamlNode> listed = YamlReader::List(*radii);
  if (listed.empty()) reader.Expected(*radii, "a number, or a list of them");
  if (listed.size() * ring.points > kMostPlaces) {
    reader.diagnostics().Error(radii->pos,
                               Cat("an option may have ", kMostPlaces,
                                   " places, counting each radius"));
    return ring;
  }
  for (const YamlNode& each : listed) {
    const auto radius =
        static_cast<float>(reader.Number(each, kNotNegative).value_or(0));
    if (std::ranges::count(ring.radii, radius) == 0)
      ring.radii.push_back(radius);
  }
  return ring;
}

bool IsRing(const YamlNode& targets) {
  const auto has = [&](std::string_view key) {
    return std::ranges::any_of(targets.children, [&](const YamlNode& each) {
      return EqualsIgnoringCase(each.key.text, key);
    });
  };
  return has("around") || has("points") ||
         (has("radius") && !has("archetype") && !has("where"));
}

OptionSpec ReadOption(const Word& name, const Fields& fields,
                      EffectsReader& effects) {
  YamlReader& reader = effects.reader();
  OptionSpec option{
      .name = name,
      .params = ReadParams(fields, reader),
      .min_time = ReadTime(fields, "min_time", reader).value_or(TimeSpec()),
      .max_time = ReadTime(fields, "max_time", reader),
      .cooldown = ReadTime(fields, "cooldown", reader),
      .on = effects.ReadReactions(fields)};
  if (const YamlNode* targets = fields.Find("targets");
      targets != nullptr && IsRing(*targets)) {
    option.ring = ReadRing(*targets, reader);
  } else if (targets != nullptr) {
    option.targets = ReadSelection(*targets, reader);
  }
  if (const YamlNode* limit = fields.Find("limit"))
    option.limit = reader.CountOrExpression(*limit, 1);
  fields.Read("job", option.job);
  fields.Read("say", option.say);
  fields.Read("max_targets", option.max_targets, 1);
  fields.Read("retry", option.retry);
  fields.Read("revisit", option.revisit);
  fields.Read("when", option.when);
  fields.Read("until", option.until);
  fields.Read("fail", option.fail);
  fields.Read("priority", option.priority);
  fields.Read("claim", option.claim, 1);
  fields.Read("pool", option.pool);
  ReadPlan(fields, effects, option);
  return option;
}

// A type of curve with its default parameters, or a preset.
Curve ReadNamedCurve(const YamlNode& node, YamlReader& reader) {
  const Word name = reader.Text(node);
  if (!name) return {};
  std::vector<std::string> known;
  for (const std::string_view type : kCurveTypeNames) {
    if (EqualsIgnoringCase(type, name.text))
      return {.type = static_cast<CurveType>(known.size())};
    known.emplace_back(type);
  }
  for (const CurvePreset& preset : CurvePresets()) {
    if (EqualsIgnoringCase(preset.name, name.text)) return preset.curve;
    known.emplace_back(preset.name);
  }
  reader.diagnostics().Error(
      name.pos, Cat("unknown curve ", Quoted(name.text),
                    reader.diagnostics().Suggest(name.text, known)));
  return {};
}

Curve ReadCurve(const YamlNode& node, YamlReader& reader) {
  if (!node.is_map()) return ReadNamedCurve(node, reader);
  const Fields fields(reader, node, "a curve",
                      {"type", "slope", "exponent", "xshift", "yshift"});
  const YamlNode* type = fields.Find("type");
  Curve curve = type != nullptr ? ReadNamedCurve(*type, reader) : Curve();
  fields.Read("slope", curve.slope);
  fields.Read("exponent", curve.exponent);
  fields.Read("xshift", curve.xshift);
  fields.Read("yshift", curve.yshift);
  return curve;
}

void ReadBounds(const YamlNode& node, YamlReader& reader,
                ConsiderationSpec& consideration) {
  if (node.is_list() && node.children.size() == 2) {
    const auto low = reader.NumberOrExpression(node.children[0], -kHuge);
    const auto high = reader.NumberOrExpression(node.children[1], -kHuge);
    if (!low || !high) return;
    if (low->is || high->is) {
      consideration.bounds = {*low, *high};
      consideration.range.pos = node.pos;
      return;
    }
  }
  consideration.range = ReadRange(node, reader).value_or(RangeSpec());
}

ConsiderationSpec ReadConsideration(const YamlNode& node, YamlReader& reader) {
  if (node.is_scalar()) return {.input = reader.Expression(node)};
  const Fields fields(reader, node, "a consideration",
                      {"input", "range", "wrap", "curve"});
  ConsiderationSpec consideration;
  if (const YamlNode* input = fields.Require("input"))
    consideration.input = reader.Expression(*input);
  if (const YamlNode* range = fields.Find("range"))
    ReadBounds(*range, reader, consideration);
  if (const YamlNode* curve = fields.Find("curve"))
    consideration.curve = ReadCurve(*curve, reader);
  fields.Read("wrap", consideration.wrap);
  return consideration;
}

ModifierSpec ReadModifier(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a modifier", {"when", "weight", "after"});
  ModifierSpec modifier{.name = node.key};
  fields.Read("when", modifier.when);
  fields.Read("weight", modifier.weight);
  fields.Read("after", modifier.after);
  return modifier;
}

}  // namespace

BehaviorSpec ReadBehavior(const YamlNode& node, EffectsReader& effects) {
  YamlReader& reader = effects.reader();
  const Fields fields(reader, node, "a behavior",
                      OptionKeysAnd({"weight", "momentum", "considerations"}));
  BehaviorSpec behavior{.option = ReadOption(node.key, fields, effects)};
  fields.Read("weight", behavior.weight);
  fields.Read("momentum", behavior.momentum);
  if (behavior.momentum <= 0)
    reader.Expected(*fields.Find("momentum"), "above 0", "; 1 means none");
  for (const YamlNode& consideration : fields.List("considerations")) {
    behavior.considerations.push_back(ReadConsideration(consideration, reader));
  }
  return behavior;
}

TacticSpec ReadTactic(const YamlNode& node, EffectsReader& effects) {
  YamlReader& reader = effects.reader();
  const Fields fields(reader, node, "a tactic",
                      OptionKeysAnd({"rank", "triggers", "pick", "modifiers"}));
  TacticSpec tactic{.option = ReadOption(node.key, fields, effects)};
  fields.Read("rank", tactic.rank, kNotNegative);
  fields.Read("pick", tactic.pick);
  for (const YamlNode& trigger : fields.List("triggers"))
    tactic.option.triggers.push_back(reader.Expression(trigger));
  for (const YamlNode& modifier : fields.Map("modifiers"))
    tactic.modifiers.push_back(ReadModifier(modifier, reader));
  return tactic;
}

}  // namespace wits
