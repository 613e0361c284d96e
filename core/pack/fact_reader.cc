#include "core/pack/fact_reader.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace wits {
namespace {

// What other languages call the types.
constexpr auto kOtherTypeNames =
    std::to_array<std::pair<const char*, const char*>>({{"int", "number"},
                                                        {"integer", "number"},
                                                        {"float", "number"},
                                                        {"double", "number"},
                                                        {"boolean", "bool"},
                                                        {"string", "symbol"},
                                                        {"text", "symbol"},
                                                        {"enum", "symbol"},
                                                        {"vector", "position"},
                                                        {"vec3", "position"},
                                                        {"point", "position"}});

std::optional<FactType> ReadType(const YamlNode& node, YamlReader& reader) {
  // By FactType.
  const std::vector<std::string> names = {"number", "bool",     "symbol",
                                          "entity", "entities", "position"};
  for (size_t type = 0; type < names.size(); ++type) {
    if (EqualsIgnoringCase(node.text, names[type]))
      return static_cast<FactType>(type);
  }
  std::string hint = reader.diagnostics().Suggest(node.text, names);
  for (const auto& [elsewhere, here] : kOtherTypeNames) {
    if (EqualsIgnoringCase(node.text, elsewhere))
      hint = Cat("; did you mean '", here, "'?");
  }
  if (hint.empty() && !EqualsIgnoringCase(node.key.text, "type")) {
    hint = "; a value goes in {default: ...} and an expression in {is: ...}";
  }
  reader.Expected(node,
                  "a type (number, bool, symbol, entity, entities or position)",
                  hint);
  return std::nullopt;
}

// Those that a fact and a relation both have.
void ReadValueKeys(const Fields& fields, YamlReader& reader, FactSpec& fact) {
  if (const YamlNode* type = fields.Find("type"))
    fact.type = ReadType(*type, reader);
  if (const YamlNode* range = fields.Find("range"))
    fact.range = ReadRange(*range, reader);
  fields.Read("values", fact.values);
  fields.Read("is", fact.is);
  fields.Read("per_second", fact.per_second);
}

void ReadFactKeys(const YamlNode& node, YamlReader& reader, FactSpec& fact) {
  const Fields fields(reader, node, "a fact",
                      {"type", "range", "default", "values", "constant",
                       "memory", "is", "per_second", "search"});
  ReadValueKeys(fields, reader, fact);
  if (const YamlNode* search = fields.Find("search"))
    fact.search = ReadSearch(*search, reader);
  if (const YamlNode* initial = fields.Find("default"))
    fact.initial = reader.ScalarOrConstant(*initial);
  fields.Read("constant", fact.constant);
  fields.Read("memory", fact.memory);
}

bool HoldsBroken(const YamlNode& node) {
  return std::ranges::count(node.children, YamlNode::Kind::kBroken,
                            &YamlNode::kind) > 0;
}

}  // namespace

FactSpec ReadFact(const YamlNode& node, Scope scope, YamlReader& reader) {
  FactSpec fact{.name = node.key, .scope = scope};
  if (!node.is_map()) {
    fact.type = ReadType(node, reader);
    fact.broken = !fact.type;
    return fact;
  }
  const size_t errors = reader.diagnostics().errors();
  ReadFactKeys(node, reader, fact);
  // Its uses can still be checked if its type is sure.
  const bool mistaken =
      reader.diagnostics().errors() > errors || HoldsBroken(node);
  fact.broken = mistaken && !fact.type;
  return fact;
}

RelationSpec ReadRelation(const YamlNode& node, YamlReader& reader) {
  constexpr uint32_t kMostKept = 4096;
  if (!node.is_map()) return {ReadFact(node, Scope::kEntity, reader)};
  const size_t errors = reader.diagnostics().errors();
  const Fields fields(reader, node, "a relation",
                      {"type", "range", "default", "values", "each", "is",
                       "per_second", "forget", "keep", "shared"});
  RelationSpec relation{.value = {.name = node.key}};
  FactSpec& value = relation.value;
  ReadValueKeys(fields, reader, value);
  if (const YamlNode* initial = fields.Find("default"))
    relation.initial = reader.ExpressionOrPosition(*initial);
  if (const YamlNode* each = fields.Find("each"))
    relation.each = ReadSelection(*each, reader);
  if (const YamlNode* keep = fields.Find("keep"))
    relation.keep = reader.Count(*keep, 1, kMostKept).value_or(1);
  fields.Read("forget", relation.forget);
  if (const YamlNode* shared = fields.Find("shared")) {
    relation.shared = EqualsIgnoringCase(shared->text, "group");
    if (!relation.shared) reader.Expected(*shared, "group");
  }
  value.broken = !value.type &&
                 (reader.diagnostics().errors() > errors || HoldsBroken(node));
  return relation;
}

ConstantSpec ReadConstant(const YamlNode& node, YamlReader& reader) {
  return {node.key,
          reader.ScalarOrPoint(node).value_or(Literal{{"1", node.pos}, 1.0})};
}

SearchSpec ReadSearch(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a search",
                      {"archetype", "within", "self", "where"});
  SearchSpec search;
  fields.Read("archetype", search.archetypes);
  fields.Read("within", search.within, kNotNegative);
  fields.Read("self", search.self);
  fields.Read("where", search.where);
  return search;
}

SelectionSpec ReadSelection(const YamlNode& node, YamlReader& reader) {
  SelectionSpec selection{.pos = node.pos};
  const bool is_point = node.is_list() && !node.children.empty() &&
                        ParseSeconds(node.children[0].text);
  const auto is_centre = [](const YamlNode& each) {
    return EqualsIgnoringCase(each.key.text, "around");
  };
  if (std::ranges::any_of(node.children, is_centre)) {
    reader.diagnostics().Error(
        node.pos, "only an option's 'targets' can be a ring of places");
    selection.search.emplace();
  } else if (node.is_map()) {
    selection.search = ReadSearch(node, reader);
  } else if (is_point || (node.is_scalar() && !Trim(node.text).empty())) {
    selection.is = reader.ExpressionOrPosition(node);
  } else {
    reader.Expected(node,
                    "group, a fact, or a search such as {archetype: [a, b]}");
    selection.search.emplace();  // So that `target` is no further mistake.
  }
  return selection;
}

std::optional<RangeSpec> ReadRange(const YamlNode& node, YamlReader& reader) {
  if (!node.is_list() || node.children.size() != 2) {
    reader.Expected(node, "two numbers, as in [0, 100]",
                    node.is_list() ? Cat(" of ", node.children.size()) : "");
    return std::nullopt;
  }
  const std::optional<double> low = reader.Number(node.children[0]);
  const std::optional<double> high = reader.Number(node.children[1]);
  if (!low || !high) return std::nullopt;
  const RangeSpec range{static_cast<float>(*low), static_cast<float>(*high),
                        node.pos};
  if (range.low < range.high) return range;
  reader.diagnostics().Error(node.pos,
                             range.low == range.high
                                 ? "the bounds of a range must not be equal"
                                 : "the lower bound comes first in a range");
  return std::nullopt;
}

}  // namespace wits
