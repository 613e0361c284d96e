#include "core/pack/rule_reader.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/pack/concept_reader.h"
#include "core/rules/context_syntax.h"

namespace wits {
namespace {

using Keys = std::vector<std::string_view>;
using Use = RuleConditionSpec::Use;

constexpr size_t kMostLineKeys = 32 + 2 * Translations::kMostLanguages;

Keys WithKeys(std::span<const std::string_view> own, Keys others = {}) {
  others.insert(others.end(), own.begin(), own.end());
  others.insert(others.end(), kSharedKeys.begin(), kSharedKeys.end());
  return others;
}

// Reads one rule, and the replies that are written inside it.
class RuleReader {
 public:
  RuleReader(const YamlNode& node, DialogueDraft& draft)
      : node_(node), draft_(draft), reader_(draft.reader), spec_(draft.spec) {}

  void Read(std::string key_stem) {
    const Fields fields(reader_, node_, "a rule", WithKeys(kKeysOfRule));
    const YamlNode* topic = fields.Require("concept");
    const size_t index = spec_.rules.size();
    AddRule(fields, node_.key,
            topic != nullptr ? reader_.Text(*topic) : Word{.pos = node_.pos},
            std::move(key_stem));
    spec_.rules[index].earshot = earshot_;
  }

 private:
  using OwnTranslations = std::vector<DialogueDraft::OwnTranslation>;

  void AddRule(const Fields& fields, const Word& name, const Word& topic,
               std::string key_stem) {
    RuleSpec rule{.name = name, .from_script = false};
    const auto require = [&](CriterionSpec criterion) {
      rule.criteria.push_back(static_cast<uint32_t>(spec_.criteria.size()));
      spec_.criteria.push_back(std::move(criterion));
    };
    require(RequireConcept(topic));
    for (const YamlNode& when : fields.List("when")) {
      require({.name = {.pos = when.pos},
               .condition = draft_.Add({name.text, reader_.Expression(when)}),
               .required = true});
    }
    rule.cooldowns = ReadCooldowns(fields.Find("cooldown"), name.text, draft_);
    fields.Read("bonus", rule.bonus, {-65504, 65504});
    fields.Read("matchonce", rule.matchonce);
    rule.odds = static_cast<uint8_t>(ReadOdds(fields));
    ReadMemories(fields, rule);

    // The rule takes its place before the replies that its lines bring.
    const size_t index = spec_.rules.size();
    spec_.rules.push_back(std::move(rule));
    // The space keeps it apart from the groups of scripts.
    GroupSpec group{.name = {Cat("rule ", name.text), name.pos},
                    .from_script = false,
                    .key_stem = std::move(key_stem)};
    for (DialogueDraft::OwnTranslation& each : ReadLines(fields, group)) {
      each.group = static_cast<uint32_t>(spec_.groups.size());
      draft_.translations.push_back(std::move(each));
    }
    spec_.rules[index].groups = {static_cast<uint32_t>(spec_.groups.size())};
    spec_.groups.push_back(std::move(group));
  }

  void ReadMemories(const Fields& fields, RuleSpec& rule) {
    Seconds duration = 0;
    fields.Read("remember_for", duration);
    ReadAudience(fields, rule.audience);
    for (const YamlNode& entry : fields.Map("remember")) {
      ContextSpec context = entry.is_map() ? ContextSpec() : ReadChange(entry);
      if (entry.is_map() ||
          std::holds_alternative<std::string>(context.value)) {
        context.source = AddSource(entry, rule);
      }
      context.key = entry.key;
      context.duration = duration;
      rule.contexts.push_back(std::move(context));
    }
    for (const char* key : {"remember_for", "remember_on"}) {
      const YamlNode* node = fields.Find(key);
      if (node == nullptr || fields.Find("remember") != nullptr) continue;
      Error(node->key.pos, Cat("'", key, "' needs 'remember'"));
    }
  }

  uint32_t AddSource(const YamlNode& entry, const RuleSpec& rule) {
    using Form = RuleConditionSpec::Remembered::Form;
    ExprSpec text{entry.text, entry.pos, entry.verbatim};
    Form form = entry.quoted ? Form::kQuotedText : Form::kBareText;
    if (entry.is_map()) {
      text = ReadIs(entry, "a value to remember");
      form = Form::kExpression;
    }
    return draft_.Add({rule.name.text,
                       std::move(text),
                       Use::kRemembered,
                       entry.key.text,
                       {rule.audience, form}});
  }

  ExprSpec ReadIs(const YamlNode& node, std::string_view what) {
    const Fields fields(reader_, node, what, {"is"});
    ExprSpec expression;
    fields.Require("is");
    fields.Read("is", expression);
    return expression;
  }

  void ReadAudience(const Fields& fields, Audience& audience) {
    const std::span<const YamlNode> holders = fields.List("remember_on");
    audience.speaker = holders.empty();
    for (const YamlNode& holder : holders) {
      const auto is = [&](std::string_view word) {
        return EqualsIgnoringCase(holder.text, word);
      };
      bool* const flag = is("speaker") ? &audience.speaker
                         : is("group") ? &audience.squad
                         : is("enemy") ? &audience.enemy
                         : is("world") ? &audience.world
                                       : nullptr;
      if (flag != nullptr) {
        *flag = true;
      } else {
        reader_.Expected(holder, "speaker, group, enemy or world");
      }
    }
  }

  // Unlike in scripts, only the two-character operators are ones: -1 is a
  // number.
  ContextSpec ReadChange(const YamlNode& node) {
    const std::optional<Literal> literal = reader_.ScalarOrConstant(node);
    if (!literal) return {};
    const std::string_view sign = std::string_view(node.text).substr(0, 2);
    if (sign == "!") return ParseContextValue(sign);
    if (sign != "++" && sign != "--" && sign != "**" && sign != "/=") {
      return {.value = literal->value};
    }
    ContextSpec change = ParseContextValue(node.text);
    const std::optional<double> operand = ParseNumber(node.text.substr(2));
    if (change.op == ContextSpec::Op::kSet || !operand ||
        *operand != std::trunc(*operand)) {
      reader_.Expected(
          node, Cat("an operator and a whole number, as in '", sign, "2'"));
    }
    return change;
  }

  OwnTranslations ReadLines(const Fields& fields, GroupSpec& group) {
    fields.Read("sequential", group.sequential);
    fields.Read("permitrepeats", group.permitrepeats);
    fields.Read("norepeat", group.norepeat);
    EntrySpec defaults{.type = EntryType::kPrint};
    ReadOptions(fields, defaults);
    fields.Require("lines");
    OwnTranslations translations;
    const std::string* const outer = std::exchange(line_stem_, &group.key_stem);
    for (const YamlNode& line : fields.List("lines")) {
      group.entries.push_back(
          ReadLine(line, defaults, group.entries.size(), translations));
    }
    line_stem_ = outer;
    WarnOfSplitSentences(fields.List("lines"));
    // Bare text that starts below its key and runs on was meant as a list.
    if (const YamlNode* all = fields.Find("lines");
        all != nullptr && all->is_scalar() && !all->quoted && !all->verbatim &&
        all->pos.line > all->key.pos.line) {
      reader_.diagnostics().Warning(
          all->pos,
          Cat("this is one line, ", Quoted(all->text),
              "; start each with '- ', or put quotes around the whole"),
          {"joined-lines", all->text});
    }
    return translations;
  }

  // YAML makes two lines of `[Hold still, friend.]`.
  void WarnOfSplitSentences(std::span<const YamlNode> lines) {
    const auto ends_sentence = [](const YamlNode& line) {
      return std::string_view(".!?").find(line.text.back()) !=
                 std::string_view::npos ||
             line.text.ends_with("…") || line.text.ends_with("”");
    };
    const auto is_bare = [](const YamlNode& line) {
      return line.is_scalar() && !line.quoted && !line.text.empty();
    };
    for (size_t i = 1; i < lines.size(); ++i) {
      const YamlNode& first = lines[i - 1];
      const YamlNode& second = lines[i];
      if (is_bare(first) && is_bare(second) &&
          first.pos.line == second.pos.line && !ends_sentence(first) &&
          ends_sentence(second)) {
        reader_.diagnostics().Warning(
            first.pos,
            Cat("the comma makes two lines, ", Quoted(first.text), " and ",
                Quoted(second.text),
                "; put quotes around the whole, or around each"),
            {"split-line", first.text});
      }
    }
  }

  EntrySpec ReadLine(const YamlNode& node, EntrySpec entry, uint32_t index,
                     OwnTranslations& translations) {
    // A bare `Halt: who goes there?` reads as a map; Text explains that.
    if (!node.is_map() ||
        (node.children.size() == 1 &&
         !EqualsIgnoringCase(node.children[0].key.text, "text"))) {
      entry.text = reader_.Text(node);
      return entry;
    }
    Keys keys = WithKeys(kKeysOfLine);
    for (const YamlNode& child : node.children) {
      std::optional<TranslationKey> key = TranslationKeyOf(child.key.text);
      if (!key || child.is_empty() || keys.size() > kMostLineKeys) continue;
      keys.push_back(child.key.text);
      translations.push_back({.entry = index,
                              .key = *std::move(key),
                              .value = reader_.Text(child)});
    }
    const Fields fields(reader_, node, "a line", keys);
    fields.Require("text");
    fields.Read("text", entry.text);
    fields.Read("key", entry.key.text);
    if (entry.key) entry.key.pos = fields.Find("key")->pos;
    fields.Read("weight", entry.weight, kNotNegative);
    fields.Read("displayfirst", entry.displayfirst);
    fields.Read("displaylast", entry.displaylast);
    ReadOptions(fields, entry);
    spec_.deliveries[entry.delivery].odds = ReadOdds(fields);
    fields.Read("audio", spec_.deliveries[entry.delivery].audio);
    return entry;
  }

  int ReadOdds(const Fields& fields) {
    const YamlNode* node = fields.Find("odds");
    if (node == nullptr) return 100;
    return static_cast<int>(reader_.Count(*node, 0, 100).value_or(100));
  }

  void ReadOptions(const Fields& fields, EntrySpec& entry) {
    if (const YamlNode* node = fields.Find("type")) {
      const std::optional<EntryType> type = EntryTypeNamed(node->text);
      entry.type = type.value_or(entry.type);
      if (!type) {
        reader_.Expected(*node,
                         "print, speak, sentence, scene, entityio, vscript, "
                         "vscript_file, activity or response");
      }
    }
    if (const YamlNode* node = fields.Find("note");
        node != nullptr && !node->is_empty()) {
      // A rule's is copied to all its lines, and so must be short.
      if (fields.Find("lines") != nullptr) {
        fields.Read("note", entry.note);
      } else {
        entry.note = reader_.Text(*node).text;
      }
    }
    Delivery delivery = spec_.deliveries[entry.delivery];
    if (fields.Find("seconds") != nullptr)
      fields.Read("seconds", delivery.seconds.emplace());
    fields.Read("predelay", delivery.predelay);
    fields.Read("delay", delivery.delay);
    fields.Read("weapondelay", delivery.weapondelay);
    fields.Read("respeakdelay", delivery.respeakdelay);
    fields.Read("speakonce", delivery.speakonce);
    fields.Read("noscene", delivery.noscene);
    fields.Read("stop_on_nonidle", delivery.stop_on_nonidle);
    fields.Read("soundlevel", delivery.soundlevel);
    if (const YamlNode* node = fields.Find("fire")) {
      delivery.fire = ReadFire(*node);
    }
    if (const YamlNode* node = fields.Find("then")) {
      delivery.then = std::make_shared<const FollowUpSpec>(ReadThen(*node));
    }
    entry.delivery = static_cast<uint32_t>(spec_.deliveries.size());
    spec_.deliveries.push_back(std::move(delivery));
  }

  Fire ReadFire(const YamlNode& node) {
    const Fields fields(reader_, node, "'fire'", {"target", "input", "delay"});
    Fire fire;
    fields.Require("target");
    fields.Require("input");
    fields.Read("target", fire.target);
    fields.Read("input", fire.input);
    fields.Read("delay", fire.delay, kNotNegative);
    return fire;
  }

  FollowUpSpec ReadThen(const YamlNode& node) {
    const Keys own = {"who", "after", "from_start", "range", "facts"};
    const Fields fields(reader_, node, "'then'", WithKeys(kKeysOfRule, own));
    FollowUpSpec then;
    fields.Require("who");
    fields.Read("who", then.name);
    then.target = EqualsIgnoringCase(then.name, "group")
                      ? FollowUpSpec::Target::kGroup
                  : EqualsIgnoringCase(then.name, "target")
                      ? FollowUpSpec::Target::kOrderTarget
                      : TargetNamed(then.name);
    fields.Read("after", then.delay);
    fields.Read("from_start", then.from_start);
    if (fields.Find("range") != nullptr) {
      fields.Read("range", then.range.emplace(), kNotNegative);
    }
    for (const YamlNode& fact : fields.Map("facts")) {
      if (fact.is_map()) {
        then.computed_facts.push_back(
            {fact.key.text,
             draft_.Add({node_.key.text, ReadIs(fact, "a follow-up's fact"),
                         Use::kFollowUpFact, fact.key.text})});
      } else if (const auto literal = reader_.ScalarOrConstant(fact)) {
        then.facts.push_back({fact.key.text, literal->value});
      }
    }

    Word topic;
    fields.Read("concept", topic);
    if (topic && fields.Find("lines") == nullptr) {
      for (const std::string_view key : WithKeys(kKeysOfRule)) {
        const YamlNode* stray = fields.Find(key);
        if (stray == nullptr || key == "concept") continue;
        Error(stray->key.pos,
              Cat(Quoted(key), " belongs to a reply, which needs 'lines'"));
      }
    } else {
      const Word name = {Cat(node_.key.text, ".", ++rules_), node.key.pos};
      if (!topic) topic = {ConceptOfReply(name.text), name.pos};
      then.in_place = true;
      WidenEarshot(then);
      // The number of a reply to one line changes when lines are moved.
      AddRule(fields, name, topic,
              line_stem_ != nullptr ? *line_stem_ : name.text);
    }
    then.topic = topic.text;
    then.topic_pos = topic.pos;
    return then;
  }

  void WidenEarshot(const FollowUpSpec& then) {
    using enum FollowUpSpec::Target;
    if (then.target != kAny && then.target != kAll && then.target != kGroup)
      return;
    float& range =
        then.target == kGroup ? earshot_.of_group : earshot_.of_anyone;
    range = std::max(range, then.range.value_or(spec_.speech.range));
  }

  void Error(SourcePos pos, std::string message) {
    reader_.diagnostics().Error(pos, std::move(message));
  }

  const YamlNode& node_;
  DialogueDraft& draft_;
  YamlReader& reader_;
  ResponseSpec& spec_;
  Earshot earshot_;
  // While a line is read: the stem of its group's keys.
  const std::string* line_stem_ = nullptr;
  int rules_ = 1;  // Replies are named RULE.2, RULE.3 and so on.
};

}  // namespace

void ReadRule(const YamlNode& node, std::string key_stem,
              DialogueDraft& draft) {
  RuleReader(node, draft).Read(std::move(key_stem));
}

}  // namespace wits
