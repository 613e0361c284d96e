#include "core/pack/sheet_rules.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/hash.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {
namespace {

using Kind = Sheet::Column::Kind;

constexpr size_t kMostValues = 4'000'000;

template <size_t kCount>
bool IsAmong(std::string_view name, const std::string_view (&names)[kCount]) {
  return std::ranges::count(names, name) > 0;
}

// As two writers might both type it: spaces and letter case do not count.
std::string Squeezed(std::string_view text) {
  std::string squeezed = ToLower(text);
  bool in_quotes = false;
  std::erase_if(squeezed, [&](char c) {
    in_quotes ^= c == '\'' || c == '"';
    return !in_quotes && absl::ascii_isspace(c);
  });
  return squeezed;
}

std::string WithHash(std::string_view topic, std::string_view when) {
  return Cat(topic, "_",
             absl::Hex(Hash(Squeezed(when)) & 0xFFFFFF, absl::kZeroPad6));
}

void PlaceAt(SourcePos pos, YamlNode& node) {
  node.pos = node.key.pos = pos;
  node.verbatim = false;
  for (YamlNode& child : node.children) PlaceAt(pos, child);
}

bool IsSame(const YamlNode& a, const YamlNode& b) {
  return a.kind == b.kind && EqualsIgnoringCase(a.key.text, b.key.text) &&
         Squeezed(a.text) == Squeezed(b.text) &&
         std::ranges::equal(a.children, b.children, IsSame);
}

// A spreadsheet writes a bool, and a decimal, as its user's language does.
void SpellAsYaml(std::string_view column, char delimiter, std::string& text) {
  if (IsAmong(column, {"matchonce", "sequential", "permitrepeats", "norepeat",
                       "displayfirst", "displaylast", "speakonce", "noscene",
                       "stop_on_nonidle"})) {
    const std::string word = ToLower(text);
    if (IsAmong(word, {"yes", "y", "x", "1", "vrai", "wahr", "verdadero"}))
      text = "true";
    if (IsAmong(word, {"no", "n", "0", "faux", "falsch", "falso"}))
      text = "false";
  } else if (HasDecimalComma(text) &&
             IsAmong(column,
                     {"seconds", "weight", "bonus", "cooldown", "remember_for",
                      "predelay", "delay", "weapondelay", "respeakdelay"})) {
    // Elsewhere "1,500" may be a thousand and a half, and "2,3" a range.
    const size_t comma = text.find(',');
    if (column == "seconds" || (delimiter != ',' && text.size() - comma != 4))
      text[comma] = '.';
  }
}

class RuleGatherer {
 public:
  explicit RuleGatherer(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void Add(const Sheet& sheet) {
    const uint32_t text = sheet.Find("text");
    const uint32_t rule = sheet.Find("rule");
    const uint32_t topic = sheet.Find("concept");
    const uint32_t when = sheet.Find("when");
    sheet.ForEachRow(diagnostics_, [&](const Sheet::Row& row) {
      if (row.only_translates()) return true;
      if (!row.Has(topic) && !row.Has(rule)) {
        diagnostics_.Error(
            row.PosOf(topic),
            "this row needs a 'concept', or the 'key' of a line to translate");
      } else if (!row.Has(text)) {
        diagnostics_.Error(row.PosOf(text), "this row needs a 'text'");
      } else {
        AddRow(sheet, row,
               RuleOf(row.Cell(rule), row.Cell(topic), row.Cell(when).text));
      }
      if (values_ <= kMostValues) return true;
      diagnostics_.Error(row.PosOf(0),
                         Cat("the rules and lines of a pack's sheets may have ",
                             kMostValues, " values"));
      return false;
    });
  }

  std::vector<SheetRule> Finish(const Definitions& written) && {
    NameMap<SourcePos> taken;
    for (const YamlNode* node : written) taken[node->key.text] = node->key.pos;
    for (SheetRule& rule : rules_) {
      const Word& name = rule.node.key;
      if (!IsNamed(rule)) continue;
      if (const auto [first, added] = taken.try_emplace(name.text, name.pos);
          !added) {
        diagnostics_.Error(name.pos,
                           Cat(Quoted(name.text), " is already defined at ",
                               Describe(first->second)));
      }
    }
    for (SheetRule& rule : rules_) {
      Word& name = rule.node.key;
      if (IsNamed(rule)) continue;
      for (name.text = rule.key_stem;
           !taken.try_emplace(name.text, name.pos).second;) {
        name.text = WithHash(rule.key_stem, name.text);
      }
    }
    return std::move(rules_);
  }

 private:
  static bool IsNamed(const SheetRule& rule) {
    return !rule.node.key.text.empty();
  }

  // Its first child is its `lines`.
  YamlNode& RuleOf(Word name, const Word& topic, std::string_view when) {
    const auto [entry, added] =
        name ? by_name_.try_emplace(name.text, rules_.size())
             : by_condition_.try_emplace(Cat(topic.text, "\n", Squeezed(when)),
                                         rules_.size());
    if (!added) return rules_[entry->second].node;
    if (!name) name.pos = topic.pos;
    SheetRule& rule = rules_.emplace_back();
    rule.key_stem = name           ? name.text
                    : when.empty() ? topic.text
                                   : WithHash(topic.text, when);
    rule.node = {.kind = YamlNode::Kind::kMap,
                 .key = name,
                 .pos = name.pos,
                 .children = {{.kind = YamlNode::Kind::kList,
                               .key = {"lines", name.pos},
                               .pos = name.pos}}};
    return rule.node;
  }

  void AddRow(const Sheet& sheet, const Sheet::Row& row, YamlNode& rule) {
    YamlNode line{.kind = YamlNode::Kind::kMap, .pos = row.PosOf(0)};
    for (uint32_t i = 0; i < sheet.columns().size(); ++i) {
      const Sheet::Column& column = sheet.columns()[i];
      if ((column.kind != Kind::kOfLine && column.kind != Kind::kOfRule) ||
          !row.Has(i))
        continue;
      YamlNode value = ValueOf(column.name, sheet.delimiter(), row.Cell(i));
      if (column.kind == Kind::kOfLine) {
        values_ += CountValues(value);
        line.children.push_back(std::move(value));
      } else {
        AddToRule(std::move(value), rule);
      }
    }
    line.children.shrink_to_fit();
    rule.children.front().children.push_back(std::move(line));
  }

  void AddToRule(YamlNode value, YamlNode& rule) {
    const auto first = std::ranges::find_if(
        rule.children,
        [&](const YamlNode& each) { return each.key.text == value.key.text; });
    if (first == rule.children.end()) {
      values_ += CountValues(value);
      rule.children.push_back(std::move(value));
    } else if (!IsSame(*first, value)) {
      diagnostics_.Error(value.pos,
                         Cat("this row has another ", Quoted(value.key.text),
                             " than ", Describe(first->pos),
                             ", which is in the same rule; to part them, give "
                             "each its own 'rule'"));
    }
  }

  YamlNode ValueOf(const std::string& column, char delimiter, Word cell) {
    if (!IsAscii(cell.text)) cell.text = Composed(cell.text);
    SpellAsYaml(column, delimiter, cell.text);
    YamlNode node{.kind = YamlNode::Kind::kScalar};
    if (IsAmong(column, {"text", "note", "key", "audio", "concept"})) {
      node.quoted = true;
      node.text = std::move(cell.text);
    } else if (cell.text.starts_with('[') || cell.text.starts_with('{')) {
      node = Parse(cell.text, cell.pos);
    } else if (IsAmong(column, {"remember", "then", "fire"}) ||
               (column == "cooldown" &&
                cell.text.find(':') != std::string::npos)) {
      node = Parse(cell.text.find('\n') == std::string::npos
                       ? Cat("{", cell.text, "}")
                       : cell.text,
                   cell.pos);
    } else if (column == "remember_on") {
      node = Parse(Cat("[", cell.text, "]"), cell.pos);
    } else {
      node.text = std::move(cell.text);
    }
    node.key.text = column;
    PlaceAt(cell.pos, node);
    return node;
  }

  YamlNode Parse(std::string_view yaml, SourcePos pos) {
    Diagnostics found;
    YamlNode node = ParseYaml(pos.file, yaml, found);
    for (const Diagnostic& each : found.all()) {
      std::string message = Cat("in this cell: ", each.message);
      if (each.level == Level::kError) {
        diagnostics_.Error(pos, std::move(message));
      } else {
        diagnostics_.Warning(pos, std::move(message));
      }
    }
    return node;
  }

  Diagnostics& diagnostics_;
  std::vector<SheetRule> rules_;  // Those without a `rule` have no name yet.
  NameMap<size_t> by_name_;
  NameMap<size_t> by_condition_;
  size_t values_ = 0;
};

}  // namespace

std::vector<SheetRule> GatherRules(std::span<const Sheet> sheets,
                                   const Definitions& written,
                                   Diagnostics& diagnostics) {
  RuleGatherer gatherer(diagnostics);
  for (const Sheet& sheet : sheets) gatherer.Add(sheet);
  return std::move(gatherer).Finish(written);
}

}  // namespace wits
