#include "server/scenarios/recorder.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "core/base/text.h"
#include "core/explain/explanation.h"
#include "core/facts/values.h"
#include "server/scenarios/reader.h"
#include "server/scenarios/runner.h"
#include "server/scenarios/scenario_run.h"
#include "server/scenarios/vocabulary.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

using Entries = std::vector<std::string>;

// The shortest text that reads back as `number`.
std::string Exactly(double number) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), number).ptr};
}

void AddText(std::string_view key, std::string_view text, Entries& entries) {
  if (!text.empty()) entries.push_back(Cat(key, ": ", YamlText(text)));
}

class SituationWriter {
 public:
  SituationWriter(const Pack& pack, const Situation& situation)
      : schema_(pack.schema()), words_(pack), situation_(situation) {}

  // `expected` has the expectations of each step.
  std::string Text(std::span<const Entries> expected) const {
    std::string text = Cat("scenarios:\n  ", YamlText(situation_.name), ":\n");
    if (situation_.seed != 0) text += Cat("    seed: ", situation_.seed, "\n");
    if (situation_.tick != Scenario().tick)
      text += Cat("    tick: ", Exactly(situation_.tick), "s\n");
    text += "    steps:\n";
    for (size_t i = 0; i < situation_.steps.size(); ++i) {
      text += StepText(situation_.steps[i]).replace(0, 8, "      - ");
      text += Section("expect", "- ", expected[i]);
    }
    if (situation_.moment) text += MomentText(*situation_.moment);
    return text;
  }

  std::string Name(EntityId id) const {
    const auto name = situation_.entity_names.find(id);
    return name == situation_.entity_names.end() ? Cat(id)
                                                 : YamlText(name->second);
  }

 private:
  static std::string MomentText(const SavedMoment& moment) {
    constexpr size_t kLine = 112;
    const std::string encoded = EncodeMoment(moment);
    std::string text = "    moment: |\n";
    for (size_t i = 0; i < encoded.size(); i += kLine)
      text += Cat("      ", encoded.substr(i, kLine), "\n");
    return text;
  }

  // A key of a step, with a line for each item.
  static std::string Section(std::string_view key, std::string_view bullet,
                             std::span<const std::string> items) {
    std::string text = items.empty() ? "" : Cat("        ", key, ":\n");
    for (const std::string& item : items)
      text += Cat("          ", bullet, item, "\n");
    return text;
  }

  std::string StepText(const Situation::Step& step) const {
    const Tick& tick = step.tick;
    const auto each = [&](const auto& items) {
      Entries texts;
      for (const auto& item : items) texts.push_back(ItemText(item));
      return texts;
    };
    std::string text =
        Cat(Section("removed", "- ", each(tick.removed)),
            Section("world", "", Facts(tick.world, Scope::kWorld)),
            Section("entities", "", each(tick.entities)),
            Section("spawns", "- ", each(tick.spawns)),
            Section("contexts", "- ", each(tick.contexts)),
            Section("events", "- ", each(tick.events)));
    if (step.wait > 0 || text.empty())
      text += Cat("        wait: ", Exactly(step.wait), "s\n");
    return text;
  }

  std::string ItemText(EntityId id) const { return Name(id); }

  std::string ItemText(const EntityUpdate& entity) const {
    Entries keys;
    AddText("archetype", entity.archetype, keys);
    if (entity.group == "") keys.emplace_back("group: null");
    AddText("group", entity.group.value_or(""), keys);
    if (!entity.facts.empty())
      keys.push_back("facts: " + YamlMap(Facts(entity.facts, Scope::kEntity)));
    return Cat(Name(entity.id), ": ", YamlMap(keys));
  }

  std::string ItemText(const SpawnRequest& spawn) const {
    Entries keys = {"who: " + Name(spawn.id)};
    AddText("arena", spawn.arena, keys);
    AddText("archetype", spawn.archetype, keys);
    AddText("group", spawn.group, keys);
    return YamlMap(keys);
  }

  std::string ItemText(const Context& context) const {
    Entries keys;
    if (context.id != 0) keys.push_back("who: " + Name(context.id));
    AddText("name", context.name, keys);
    const Scope scope = context.id == 0 ? Scope::kWorld : Scope::kEntity;
    keys.push_back("value: " +
                   ValueText(context.value, TypeOf(scope, context.name)));
    if (context.duration != 0)
      keys.push_back(Cat("duration: ", Exactly(context.duration), "s"));
    return YamlMap(keys);
  }

  std::string ItemText(const Event& event) const {
    Entries keys = {"who: " + Name(event.id)};
    AddText("name", event.name, keys);
    if (!event.facts.empty()) {
      keys.push_back("facts: " +
                     YamlMap(Facts(event.facts, Scope::kEntity, true)));
    }
    if (event.interrupt) keys.emplace_back("interrupt: true");
    return YamlMap(keys);
  }

  std::optional<FactType> TypeOf(Scope scope, std::string_view name) const {
    const FactId fact = schema_.Find(scope, name);
    if (fact == kNoIndex) return std::nullopt;
    return schema_.fact(fact).type;
  }

  Entries Facts(std::span<const NamedValue> facts, Scope scope,
                bool of_event = false) const {
    Entries entries;
    for (const auto& [name, value] : facts) {
      std::optional<FactType> type = TypeOf(scope, name);
      if (of_event && words_.entity_event_facts.Contains(name)) {
        type = ToPosition(value) ? FactType::kPosition : FactType::kEntity;
      }
      entries.push_back(Cat(YamlText(name), ": ", ValueText(value, type)));
    }
    return entries;
  }

  std::string ValueText(const Value& value,
                        std::optional<FactType> type) const {
    if (const std::optional<Position> at = ToPosition(value);
        at && (type == FactType::kPosition ||
               std::holds_alternative<Position>(value))) {
      return ToText(*at);
    }
    if (const std::optional<EntityId> id = ToEntityId(value);
        id && type == FactType::kEntity)
      return *id == 0 ? "none" : Name(*id);
    if (const auto* flag = std::get_if<bool>(&value))
      return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value))
      return Exactly(*number);
    if (const auto* text = std::get_if<std::string>(&value))
      return YamlText(*text);
    if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
      Entries names;
      for (const EntityId id : *ids) names.push_back(Name(id));
      return YamlList(names);
    }
    // Reading it back then refuses a malformed value, and names its fact.
    return IsStorable(value) ? "null" : "{}";
  }

  const Schema& schema_;
  const Vocabulary words_;
  const Situation& situation_;
};

void ExpectOrder(const std::string& who, const Observation& seen,
                 const Scenario& scenario, Entries& expectations) {
  Entries keys = {"who: " + who};
  if (!seen.exists) {
    expectations.push_back(Cat("{", keys[0], ", exists: false}"));
    return;
  }
  const Order& order = seen.order;
  AddText("state", seen.state, keys);
  const bool from_before = scenario.moment && order.order == 0;
  if (order.option != order.job) AddText("option", order.option, keys);
  if (!from_before) {
    keys.push_back("job: " +
                   (order.job.empty() ? "none" : YamlText(order.job)));
  } else if (order.option.empty()) {
    keys.emplace_back("option: none");
  }
  AddText("modifier", order.modifier, keys);
  if (order.target != 0) {
    keys.push_back("target: " + (scenario.entity_names.contains(order.target)
                                     ? YamlText(scenario.NameOf(order.target))
                                     : Cat(order.target)));
  }
  if (order.at) keys.push_back("at: " + ToText(*order.at));
  if (seen.lines.empty()) keys.emplace_back("silent: true");
  expectations.push_back(YamlMap(keys));
}

void ExpectLines(const std::string& who, const Observation& seen,
                 Entries& expectations) {
  for (const Line& line : seen.lines) {
    Entries keys = {"who: " + who};
    AddText("rule", line.rule, keys);
    if (std::ranges::count(expectations, YamlMap(keys)) == 0)
      expectations.push_back(YamlMap(keys));
  }
}

absl::StatusOr<Scenario> ReadBack(const FileMap& file, const Pack& pack) {
  Diagnostics diagnostics;
  std::vector<Scenario> scenarios = ReadScenarios(file, pack, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.level == Level::kError)
      return absl::InvalidArgumentError(diagnostic.message);
  }
  return std::move(scenarios.front());
}

// The id that reading the situation back gave to its entity `id`.
EntityId IdIn(const Scenario& scenario, const Situation& situation,
              EntityId id) {
  const auto name = situation.entity_names.find(id);
  if (name == situation.entity_names.end()) return id;
  for (const auto& [given, written] : scenario.entity_names) {
    if (EqualsIgnoringCase(written, name->second)) return given;
  }
  return id;
}

}  // namespace

absl::StatusOr<std::string> RecordScenario(
    const std::shared_ptr<const Pack>& pack, const Situation& situation) {
  const SituationWriter writer(*pack, situation);
  std::vector<Entries> expected(situation.steps.size());
  FileMap file = {{"scenario", writer.Text(expected)}};
  absl::StatusOr<Scenario> scenario = ReadBack(file, *pack);
  if (!scenario.ok()) return scenario.status();
  ScenarioRun run(pack, *scenario, situation.seed);
  for (size_t i = 0; i < scenario->steps.size(); ++i) {
    if (const absl::Status status = run.PlayStep(); !status.ok())
      return absl::InvalidArgumentError(status.message());
    for (const EntityId id : situation.watched) {
      const Observation& seen = run.Observe(IdIn(*scenario, situation, id));
      if (i + 1 == expected.size())
        ExpectOrder(writer.Name(id), seen, *scenario, expected[i]);
      ExpectLines(writer.Name(id), seen, expected[i]);
    }
  }

  const std::string& text = file.begin()->second = writer.Text(expected);
  scenario = ReadBack(file, *pack);
  if (!scenario.ok()) return scenario.status();
  const std::vector<Failure> failures = RunScenario(pack, *scenario, nullptr);
  if (failures.empty()) return text;
  return absl::InvalidArgumentError(failures.front().message);
}

}  // namespace wits
