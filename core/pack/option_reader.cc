#include "core/pack/option_reader.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/pack/fact_reader.h"

namespace wits {
namespace {

std::vector<std::string_view> OptionKeysAnd(
    std::initializer_list<std::string_view> own) {
  std::vector<std::string_view> keys = {
      "job",      "params", "say",      "targets",  "max_targets",
      "when",     "until",  "priority", "min_time", "max_time",
      "cooldown", "claim",  "limit",    "pool",     "retry"};
  keys.insert(keys.end(), own);
  return keys;
}

ParamSpec ReadParam(const YamlNode& node, YamlReader& reader) {
  ParamSpec param{.name = node.key};
  if (node.is_map()) {
    const Fields fields(reader, node, "a computed param", {"is"});
    if (const YamlNode* is = fields.Require("is"))
      param.is = reader.Expression(*is);
  } else if (const std::optional<Literal> literal = reader.Scalar(node)) {
    param.literal = literal->value;
  }
  if (reader.NamesConstant(node)) {
    reader.diagnostics().Warning(
        node.pos,
        Cat(Quoted(node.text), " is sent as text; write {is: ", node.text,
            "} for the constant, or put it in quotes"),
        {"constant-as-text", node.text});
  }
  return param;
}

void ReadTargets(const YamlNode& node, YamlReader& reader, OptionSpec& option) {
  if (node.is_map()) {
    option.search = ReadSearch(node, reader);
  } else if (node.is_scalar() && !Trim(node.text).empty()) {
    option.targets = reader.Expression(node);
  } else {
    reader.Expected(node,
                    "group, a fact, or a search such as {archetype: [a, b]}");
    option.search.emplace();  // So that `target` is no further mistake.
  }
}

OptionSpec ReadOption(const Word& name, const Fields& fields,
                      YamlReader& reader) {
  OptionSpec option{.name = name, .params = ReadParams(fields, reader)};
  if (const YamlNode* targets = fields.Find("targets"))
    ReadTargets(*targets, reader, option);
  fields.Read("job", option.job);
  fields.Read("say", option.say);
  fields.Read("max_targets", option.max_targets, 1);
  fields.Read("retry", option.retry);
  fields.Read("when", option.when);
  fields.Read("until", option.until);
  fields.Read("priority", option.priority);
  fields.Read("min_time", option.min_time);
  fields.Read("max_time", option.max_time);
  fields.Read("cooldown", option.cooldown);
  fields.Read("claim", option.claim, 1);
  fields.Read("limit", option.limit, 1);
  fields.Read("pool", option.pool);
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

ConsiderationSpec ReadConsideration(const YamlNode& node, YamlReader& reader) {
  if (node.is_scalar()) return {.input = reader.Expression(node)};
  const Fields fields(reader, node, "a consideration",
                      {"input", "range", "wrap", "curve"});
  ConsiderationSpec consideration;
  if (const YamlNode* input = fields.Require("input"))
    consideration.input = reader.Expression(*input);
  if (const YamlNode* range = fields.Find("range"))
    consideration.range = ReadRange(*range, reader).value_or(RangeSpec());
  if (const YamlNode* curve = fields.Find("curve"))
    consideration.curve = ReadCurve(*curve, reader);
  fields.Read("wrap", consideration.wrap);
  return consideration;
}

ModifierSpec ReadModifier(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a modifier", {"when", "weight", "after"});
  ModifierSpec modifier{.name = node.key};
  fields.Read("when", modifier.when);
  fields.Read("weight", modifier.weight, kNotNegative);
  fields.Read("after", modifier.after);
  return modifier;
}

}  // namespace

std::vector<ParamSpec> ReadParams(const Fields& owner, YamlReader& reader) {
  std::vector<ParamSpec> params;
  for (const YamlNode& param : owner.Map("params"))
    params.push_back(ReadParam(param, reader));
  return params;
}

BehaviorSpec ReadBehavior(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a behavior",
                      OptionKeysAnd({"weight", "momentum", "considerations"}));
  BehaviorSpec behavior{.option = ReadOption(node.key, fields, reader)};
  fields.Read("weight", behavior.weight, kNotNegative);
  fields.Read("momentum", behavior.momentum);
  if (behavior.momentum <= 0)
    reader.Expected(*fields.Find("momentum"), "above 0", "; 1 means none");
  for (const YamlNode& consideration : fields.List("considerations")) {
    behavior.considerations.push_back(ReadConsideration(consideration, reader));
  }
  return behavior;
}

TacticSpec ReadTactic(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a tactic",
                      OptionKeysAnd({"rank", "triggers", "pick", "modifiers"}));
  TacticSpec tactic{.option = ReadOption(node.key, fields, reader)};
  fields.Read("rank", tactic.rank, kNotNegative);
  fields.Read("pick", tactic.pick);
  for (const YamlNode& trigger : fields.List("triggers"))
    tactic.option.triggers.push_back(reader.Expression(trigger));
  for (const YamlNode& modifier : fields.Map("modifiers"))
    tactic.modifiers.push_back(ReadModifier(modifier, reader));
  return tactic;
}

}  // namespace wits
