#include "server/scenarios/expectation_reader.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>

#include "core/base/text.h"
#include "core/facts/values.h"
#include "server/scenarios/fact_values.h"

namespace wits {
namespace {

// "25%" or "0.25".
std::optional<double> ReadFraction(const YamlNode& node, YamlReader& reader) {
  std::string_view text = node.text;
  const bool percent = text.ends_with('%');
  if (percent) text.remove_suffix(1);
  const double fraction =
      ParseNumber(Trim(text)).value_or(-1) / (percent ? 100 : 1);
  if (fraction >= 0 && fraction <= 1) return fraction;
  reader.Expected(node, "a share from 0 to 100%, as in 25% or 0.25");
  return std::nullopt;
}

Share ReadShare(const YamlNode& node, YamlReader& reader) {
  if (!node.is_list()) {
    const double figure = ReadFraction(node, reader).value_or(1);
    return {figure, figure, figure > 0 && figure < 1};
  }
  if (node.children.size() != 2) {
    reader.Expected(node, "one figure or two, as in [20%, 30%]");
    return {};
  }
  const Share share{ReadFraction(node.children[0], reader).value_or(0),
                    ReadFraction(node.children[1], reader).value_or(1)};
  if (share.least > share.most)
    reader.diagnostics().Error(node.pos, "the lower share comes first");
  return share;
}

class ExpectationReader {
 public:
  ExpectationReader(const YamlNode& node, const StepScope& scope)
      : node_(node),
        scope_(scope),
        reader_(scope.reader),
        diagnostics_(reader_.diagnostics()),
        fields_(reader_, node, "an expectation",
                {"who",      "exists", "state",  "option",  "job",
                 "modifier", "target", "at",     "params",  "facts",
                 "world",    "within", "spawns", "concept", "rule",
                 "text",     "key",    "cuts",   "silent",  "share"}) {}

  Expectation Read() {
    Expectation expectation{.pos = node_.pos};
    if (const YamlNode* who =
            IsAboutSomeone() ? fields_.Require("who") : fields_.Find("who"))
      expectation.who = scope_.cast.Actor(*who, scope_.step);
    fields_.Read("exists", expectation.exists);
    ReadOrder(expectation);
    ReadFacts(expectation);
    for (const YamlNode& spawns : Choices("spawns"))
      expectation.spawns.push_back(ReadSpawns(spawns));
    ReadLine(expectation);
    if (const YamlNode* share = fields_.Find("share"))
      expectation.share = ReadShare(*share, reader_);
    CheckSense(expectation);
    return expectation;
  }

 private:
  // How many of its keys are none of `keys`.
  size_t CountKeysBut(std::initializer_list<std::string_view> keys) const {
    return std::ranges::count_if(node_.children, [&](const YamlNode& entry) {
      return std::ranges::none_of(keys, [&](std::string_view key) {
        return EqualsIgnoringCase(entry.key.text, key);
      });
    });
  }

  bool IsAboutSomeone() const {
    return CountKeysBut({"world", "spawns", "within", "share"}) > 0;
  }

  // One value, or a list of those to accept.
  std::span<const YamlNode> Choices(std::string_view key) {
    const YamlNode* node = fields_.Find(key);
    if (node != nullptr && fields_.List(key).empty())
      diagnostics_.Error(node->key.pos, Cat(Quoted(key), " needs a value"));
    return fields_.List(key);
  }

  Names ReadNames(std::string_view key, const NameTable& known,
                  bool may_be_none) {
    Names names;
    for (const YamlNode& node : Choices(key)) {
      if (may_be_none && IsNone(node)) {
        names.emplace_back();
      } else if (const Word name = reader_.Text(node)) {
        diagnostics_.Resolve(name, known, key);
        names.push_back(name.text);
      }
    }
    return names;
  }

  void ReadOrder(Expectation& expectation) {
    const Vocabulary& words = scope_.words;
    expectation.states = ReadNames("state", words.states, true);
    expectation.options =
        ReadNames("option", scope_.pack.npcs().options.names(), true);
    expectation.jobs = ReadNames("job", words.jobs, true);
    expectation.modifiers = ReadNames("modifier", words.modifiers, true);
    for (const YamlNode& target : Choices("target")) {
      expectation.targets.push_back(
          IsNone(target) ? 0 : scope_.cast.Actor(target, scope_.step));
    }
    expectation.places = ReadPlaces();
    for (const YamlNode& param : fields_.Map("params")) {
      diagnostics_.Resolve(param.key, words.params, "param");
      expectation.params.push_back({param.key.text, ReadParam(param)});
    }
  }

  std::vector<Value> ReadPlaces() {
    const std::span<const YamlNode> choices = Choices("at");
    const auto is_choice = [](const YamlNode& node) {
      return node.is_list() || IsNone(node);
    };
    if (!choices.empty() && !is_choice(choices.front()))
      return {ReadPosition(*fields_.Find("at"), reader_)};
    std::vector<Value> places;
    for (const YamlNode& node : choices)
      places.push_back(IsNone(node) ? Value() : ReadPosition(node, reader_));
    return places;
  }

  Value ReadParam(const YamlNode& node) {
    if (node.is_list()) return ReadPosition(node, reader_);
    if (!scope_.words.entity_params.Contains(node.key.text) ||
        !node.is_scalar() || node.quoted) {
      return ReadLooseValue(node, reader_);
    }
    const EntityId id = scope_.cast.Reference(node);
    return id == 0 ? Value() : EntityValue(id);
  }

  void ReadFacts(Expectation& expectation) {
    const auto read = [&](std::string_view key, Scope of, EntityId who) {
      if (const YamlNode* node = fields_.Find(key);
          node != nullptr &&
          (node->is_empty() || (node->is_map() && node->children.empty()))) {
        diagnostics_.Error(node->key.pos, Cat(Quoted(key), " needs a fact"));
      }
      std::ranges::move(ReadExpectedFacts(fields_.Map(key), of, who, scope_),
                        std::back_inserter(expectation.facts));
    };
    read("facts", Scope::kEntity, expectation.who);
    read("world", Scope::kWorld, 0);
    if (const YamlNode* within = fields_.Find("within"))
      expectation.within = reader_.Number(*within, kNotNegative);
  }

  ExpectedSpawns ReadSpawns(const YamlNode& node) {
    const Fields fields(reader_, node, "expected spawns",
                        {"arena", "archetype", "group", "count"});
    ExpectedSpawns spawns{
        .arena = scope_.ReadName(fields.Find("arena"),
                                 scope_.pack.npcs().arenas.names(), "arena"),
        .archetype =
            scope_.ReadName(fields.Find("archetype"),
                            scope_.pack.schema().archetypes(), "archetype")};
    fields.Read("group", spawns.group);
    if (const YamlNode* count = fields.Find("count"))
      spawns.count = reader_.Count(*count);
    return spawns;
  }

  void ReadLine(Expectation& expectation) {
    const ResponseProgram& responses = scope_.pack.responses();
    for (const YamlNode& node : Choices("concept")) {
      const Word topic = reader_.Text(node);
      if (topic) scope_.CheckConcept(topic, responses.concept_names());
      expectation.topics.push_back(topic.text);
    }
    expectation.rules = ReadNames("rule", responses.rule_names(), false);
    for (const YamlNode& node : Choices("text")) {
      const Word text = reader_.Text(node);
      if (text) CheckText(text);
      expectation.texts.push_back(text.text);
    }
    expectation.keys = ReadNames("key", scope_.words.keys, false);
    if (const YamlNode* cuts = fields_.Find("cuts"))
      expectation.cuts = reader_.Bool(*cuts);
    if (const YamlNode* silent = fields_.Find("silent"))
      expectation.silent = reader_.Bool(*silent);
  }

  void CheckText(const Word& text) {
    if (scope_.words.CanSay(text.text)) return;
    const NameTable& texts = scope_.words.texts;
    const uint32_t alike = texts.Find(text.text);
    diagnostics_.Error(
        text.pos, Cat("the pack has no line ", Quoted(text.text),
                      alike == kNoIndex
                          ? diagnostics_.Suggest(text.text, texts.names())
                          : Cat("; did you mean ", Quoted(texts[alike]), "?")));
  }

  // Refuses what would hold always or never, whatever the pack does.
  void CheckSense(const Expectation& expectation) {
    if (CountKeysBut({"who", "within", "share"}) == 0 &&
        (node_.is_map() || node_.is_empty())) {
      diagnostics_.Error(node_.pos,
                         "this expects nothing; add a key such as 'job'");
    } else if (!expectation.exists &&
               CountKeysBut({"who", "exists", "world", "spawns", "within",
                             "share"}) > 0) {
      diagnostics_.Error(node_.pos,
                         "'exists: false' leaves nothing else to expect");
    } else if (expectation.silent == true && expectation.asks_for_line()) {
      diagnostics_.Error(node_.pos, "this expects both silence and a line");
    } else if (expectation.within && !fields_.Find("at") &&
               !fields_.Find("params") && !fields_.Find("facts") &&
               !fields_.Find("world")) {
      diagnostics_.Error(
          node_.pos,
          "'within' needs an 'at', 'params', 'facts' or 'world' to apply to");
    }
  }

  const YamlNode& node_;
  const StepScope& scope_;
  YamlReader& reader_;
  Diagnostics& diagnostics_;
  const Fields fields_;
};

}  // namespace

Expectation ReadExpectation(const YamlNode& node, const StepScope& scope) {
  return ExpectationReader(node, scope).Read();
}

}  // namespace wits
