#include "core/pack/plan_reader.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/pack/fact_reader.h"

namespace wits {
namespace {

ParamSpec ReadParam(const YamlNode& node, YamlReader& reader) {
  ParamSpec param{.name = node.key};
  if (node.is_map()) {
    const Fields fields(reader, node, "a computed param", {"is"});
    if (const YamlNode* is = fields.Require("is"))
      param.is = reader.Expression(*is);
  } else if (const std::optional<Literal> literal =
                 reader.ScalarOrPoint(node)) {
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

// Of what it says, however that is laid out.
uint64_t HashOf(const YamlNode& node) {
  uint64_t hash = Mix(HashIgnoringCase(node.key.text), Hash(node.text));
  uint64_t place = 0;
  for (const YamlNode& child : node.children)
    hash += Mix(HashOf(child), node.is_list() ? ++place : 0);
  return Mix(hash);
}

StepSpec ReadStep(const YamlNode& node, EffectsReader& effects) {
  YamlReader& reader = effects.reader();
  if (node.is_scalar()) return {.pos = node.pos, .job = reader.Text(node)};
  const Fields fields(reader, node, "a step",
                      {"job", "params", "target", "when", "until", "fail",
                       "max_time", "say", "start", "done", "failed"});
  StepSpec step{.pos = node.pos,
                .params = ReadParams(fields, reader),
                .max_time = ReadTime(fields, "max_time", reader),
                .on = effects.ReadReactions(fields)};
  if (const YamlNode* target = fields.Find("target"))
    step.target = ReadSelection(*target, reader);
  if (const YamlNode* say = fields.Find("say");
      say != nullptr && step.on.start.say)
    reader.diagnostics().Error(
        say->key.pos, "this step has a 'say' under 'start' too; keep one");
  fields.Read("say", step.on.start.say);
  fields.Read("job", step.job);
  fields.Read("when", step.when);
  fields.Read("until", step.until);
  fields.Read("fail", step.fail);
  return step;
}

void ReadCount(const YamlNode& node, YamlReader& reader, RoleSpec& role) {
  if (!node.is_list()) {
    role.least = role.most = reader.Count(node, 1, kMostPartners).value_or(1);
  } else if (node.children.size() != 2) {
    reader.Expected(node, "a number, or two as in [1, 3]",
                    Cat(" of ", node.children.size()));
  } else {
    role.least = reader.Count(node.children[0], 0, kMostPartners).value_or(0);
    role.most =
        reader.Count(node.children[1], std::max(role.least, 1U), kMostPartners)
            .value_or(kMostPartners);
  }
}

RoleSpec ReadRole(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a role",
                      {"who", "count", "when", "pick", "do"});
  RoleSpec role;
  if (const YamlNode* who = fields.Require("who"))
    role.who = ReadSelection(*who, reader);
  if (const YamlNode* option = fields.Require("do"))
    role.option = reader.Text(*option);
  if (const YamlNode* count = fields.Find("count"))
    ReadCount(*count, reader, role);
  fields.Read("when", role.when);
  fields.Read("pick", role.pick);
  return role;
}

std::span<const YamlNode> AtMost(size_t most, std::span<const YamlNode> nodes,
                                 std::string_view what, YamlReader& reader) {
  if (nodes.size() <= most) return nodes;
  reader.diagnostics().Error(nodes[most].pos,
                             Cat("an option may have ", most, " ", what));
  return nodes.first(most);
}

}  // namespace

void ReadPlan(const Fields& fields, EffectsReader& effects,
              OptionSpec& option) {
  YamlReader& reader = effects.reader();
  for (const std::string_view key : {"steps", "with"}) {
    const YamlNode* node = fields.Find(key);
    if (node == nullptr) continue;
    if (fields.List(key).empty())
      reader.diagnostics().Error(node->key.pos,
                                 Cat(Quoted(key), " lists nothing"));
    option.plan_identity += HashOf(*node);
  }
  for (const YamlNode& step :
       AtMost(kMostSteps, fields.List("steps"), "steps", reader))
    option.steps.push_back(ReadStep(step, effects));
  for (const YamlNode& role :
       AtMost(kMostRoles, fields.List("with"), "roles", reader))
    option.roles.push_back(ReadRole(role, reader));
}

std::vector<ParamSpec> ReadParams(const Fields& owner, YamlReader& reader) {
  std::vector<ParamSpec> params;
  for (const YamlNode& param : owner.Map("params"))
    params.push_back(ReadParam(param, reader));
  return params;
}

std::optional<TimeSpec> ReadTime(const Fields& owner, std::string_view key,
                                 YamlReader& reader) {
  const YamlNode* node = owner.Find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_list() && node->children.size() != 2) {
    reader.diagnostics().Error(node->pos,
                               "a range of times has two ends, as in [2s, 3s]");
    return std::nullopt;
  }
  const std::optional<NumberSpec> least =
      reader.TimeOrExpression(node->is_list() ? node->children[0] : *node);
  const std::optional<NumberSpec> most =
      node->is_list() ? reader.TimeOrExpression(node->children[1])
                      : std::nullopt;
  if (!least) return std::nullopt;
  if (most && !least->is && !most->is && least->value > most->value)
    reader.diagnostics().Error(node->pos,
                               "the shorter time comes first in a range");
  return TimeSpec{*least, most};
}

}  // namespace wits
