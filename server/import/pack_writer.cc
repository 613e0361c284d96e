#include "server/import/pack_writer.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_join.h"

#include "core/base/text.h"
#include "server/import/consideration_writer.h"
#include "server/import/snake_case.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

using Project = CurvatureProject;

// A comment with the author's name for something, unless `given` says as much.
std::string Formerly(const Word& name, const std::string& given) {
  std::string plain = ToLower(name.text);
  std::ranges::replace(plain, ' ', '_');
  return plain == given || name.text.empty() ? ""
                                             : "  # " + Printable(name.text);
}

// By record. A fact is clamped to its range and Curvature's records are not, so
// one only keeps its range if nothing looks beyond it.
std::vector<bool> KeepsRange(const Project& project) {
  std::vector<bool> keeps;
  keeps.reserve(project.records.size());
  for (const Project::Record& record : project.records)
    keeps.push_back(record.least < record.most);
  const auto look_at = [&](size_t index, float value) {
    const Project::Record& record = project.records[index];
    if (value < record.least || value > record.most) keeps[index] = false;
  };
  for (const Project::Behavior& behavior : project.behaviors) {
    for (const Project::Consideration& each : behavior.considerations) {
      if (!each.record) continue;
      look_at(*each.record, each.bounds.size() == 2 ? each.bounds.front() : 0);
      look_at(*each.record, each.bounds.empty() ? 1 : each.bounds.back());
      if (each.wrap) keeps[*each.record] = false;
    }
  }
  for (const Project::Scenario& scenario : project.scenarios) {
    for (const Project::Member& member : scenario.members) {
      for (const auto& [record, value] : member.properties) {
        if (const auto* number = std::get_if<float>(&value))
          look_at(record, *number);
      }
    }
  }
  return keeps;
}

class PackWriter {
 public:
  PackWriter(const Project& project, const PackNames& names,
             Diagnostics& diagnostics)
      : project_(project), names_(names), diagnostics_(diagnostics) {}

  FileMap Write() {
    std::string behaviors = "behaviors:\n";
    for (size_t i = 0; i < project_.behaviors.size(); ++i) {
      behaviors += Cat(i == 0 ? "" : "\n", BehaviorText(project_.behaviors[i],
                                                        names_.behaviors[i]));
    }
    if (!rules_.empty()) behaviors += "\nrules:\n" + rules_;
    return {{"pack.yaml", Cat(Head(), "\n", Facts(), "\n", Archetypes())},
            {"behaviors.yaml", std::move(behaviors)}};
  }

 private:
  std::string Head() const {
    const std::string name = SnakeCase(project_.name.text);
    return Cat(
        "# Imported from Curvature. Positions are the facts x and y.\n"
        "format: 1\n",
        name.empty() ? "" : Cat("name: ", YamlText(name), "\n"),
        "\nconstants:\n"
        "  # Curvature weighs every target. A smaller number keeps to "
        "the nearest, and is faster.\n  ",
        kMostTargetsConstant, ": 100000\n");
  }

  std::string Facts() const {
    const std::vector<bool> keeps_range = KeepsRange(project_);
    std::string text = "facts:\n";
    for (size_t i = 0; i < project_.records.size(); ++i) {
      const Project::Record& record = project_.records[i];
      const PackNames::Fact& fact = names_.facts[i];
      if (fact.name.empty()) continue;
      std::string type = record.is_enumeration ? "symbol" : "number";
      if (record.is_enumeration && !fact.symbols.empty()) {
        std::vector<std::string> values;
        for (const std::string& symbol : fact.symbols)
          values.push_back(YamlText(symbol));
        type = Cat("{type: symbol, values: ", YamlList(values), "}");
      } else if (!record.is_enumeration && keeps_range[i]) {
        type = Cat("{type: number, range: [", FormatNumber(record.least), ", ",
                   FormatNumber(record.most), "]}");
      }
      text += Cat("  ", YamlText(fact.name), ": ", type,
                  Formerly(record.name, fact.name), "\n");
    }
    return text;
  }

  std::string Archetypes() const {
    std::string text = "archetypes:\n";
    for (size_t i = 0; i < project_.archetypes.size(); ++i) {
      const Project::Archetype& archetype = project_.archetypes[i];
      std::vector<std::string> behaviors;
      for (const size_t behavior : archetype.behaviors)
        behaviors.push_back(YamlText(names_.behaviors[behavior]));
      text += Cat("  ", YamlText(names_.archetypes[i]), ":",
                  Formerly(archetype.name, names_.archetypes[i]), "\n");
      if (!archetype.sets.empty()) {
        text += Cat("    # From the sets: ",
                    Printable(absl::StrJoin(archetype.sets, ", ")), "\n");
      }
      text += Cat("    behaviors: ", YamlList(behaviors), "\n");
    }
    return Cat(text, "  ", names_.location,
               ": {}  # A target that decides nothing.\n");
  }

  std::string BehaviorText(const Project::Behavior& behavior,
                           const std::string& name) {
    std::string considerations;
    std::vector<std::string> gates;
    for (const Project::Consideration& each : behavior.considerations) {
      const WrittenConsideration written =
          WriteConsideration(each, project_, names_, diagnostics_);
      considerations +=
          Cat("      - ", written.yaml,
              each.name ? "  # " + Printable(each.name.text) : "", "\n");
      gates.insert(gates.end(), written.gates.begin(), written.gates.end());
    }
    std::string text =
        Cat("  ", YamlText(name), ":", Formerly(behavior.name, name), "\n",
            Action(behavior, name), Targets(behavior));
    if (!behavior.targets_self && !behavior.targets_others) {
      Warn(behavior, "may target nobody, so it is never chosen");
      text += "    when: false  # It may target nobody.\n";
    } else if (!gates.empty()) {
      text += Cat("    when: ", YamlText(absl::StrJoin(gates, " and ")),
                  "  # Curvature's logit drops to 0 at its ends.\n");
    }
    if (behavior.weight < 0)
      Warn(behavior, "has a weight below 0, so it is never chosen");
    if (behavior.weight != 1) {
      text += Cat("    weight: ", FormatNumber(std::max(0.0F, behavior.weight)),
                  "\n");
    }
    text += "    momentum: 1\n";
    if (!considerations.empty())
      text += "    considerations:\n" + considerations;
    return text;
  }

  std::string Action(const Project::Behavior& behavior,
                     const std::string& name) {
    const std::string action = SnakeCase(behavior.action);
    std::vector<std::string> params;
    if (!action.empty()) params.push_back("action: " + YamlText(action));
    if (!behavior.payload.empty())
      params.push_back("payload: " + YamlText(behavior.payload));
    std::string text =
        params.empty() ? "" : Cat("    params: ", YamlMap(params), "\n");
    if (action != "talk" || Trim(behavior.payload).empty()) return text;
    const std::string topic = YamlText("say_" + name);
    rules_ += Cat("  ", topic, ": {concept: ", topic, ", lines: [",
                  YamlText(behavior.payload), "]}\n");
    return Cat(text, "    say: ", topic, "\n");
  }

  static std::string Targets(const Project::Behavior& behavior) {
    if (!behavior.targets_others) return "    targets: self\n";
    return Cat(
        "    targets: {self: ",
        behavior.targets_self ? "true}  # Anyone." : "false}  # Anyone else.",
        "\n    max_targets: ", kMostTargetsConstant, "\n");
  }

  void Warn(const Project::Behavior& behavior, std::string_view what) {
    diagnostics_.Warning(
        behavior.name.pos,
        Cat("the behavior ", Quoted(behavior.name.text), " ", what));
  }

  const Project& project_;
  const PackNames& names_;
  Diagnostics& diagnostics_;
  std::string rules_;  // What the behaviors that talk say.
};

}  // namespace

FileMap WritePackFiles(const Project& project, const PackNames& names,
                       Diagnostics& diagnostics) {
  return PackWriter(project, names, diagnostics).Write();
}

}  // namespace wits
