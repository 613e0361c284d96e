#include "server/import/pack_names.h"

#include <variant>

#include "core/base/text.h"
#include "server/import/snake_case.h"

namespace wits {
namespace {

using Project = CurvatureProject;

std::string Rename(const Word& name, UniqueNames& names,
                   Diagnostics& diagnostics) {
  std::string given = names.Take(name.text);
  if (given != SnakeCase(name.text)) {
    diagnostics.Warning(name.pos,
                        Cat(Quoted(name.text), " is called ", Quoted(given),
                            ", as its own name is taken or cannot be used"));
  }
  return given;
}

// The values of each enumeration, with repeats.
std::vector<std::vector<std::string>> ValuesUsed(const Project& project) {
  std::vector<std::vector<std::string>> values;
  values.reserve(project.records.size());
  for (const Project::Record& record : project.records)
    values.push_back(record.is_enumeration ? record.values
                                           : std::vector<std::string>());
  for (const Project::Behavior& behavior : project.behaviors) {
    for (const Project::Consideration& each : behavior.considerations) {
      if (each.record && each.key) values[*each.record].push_back(*each.key);
    }
  }
  for (const Project::Scenario& scenario : project.scenarios) {
    for (const Project::Member& member : scenario.members) {
      for (const auto& [record, value] : member.properties) {
        if (const auto* text = std::get_if<std::string>(&value))
          values[record].push_back(*text);
      }
    }
  }
  return values;
}

UniqueNames FactNames() {
  UniqueNames names("fact");
  for (const char* word :
       {"true",   "false",  "and",   "or",    "not",   "in",   "self",
        "target", "other",  "world", "event", "group", "time", "state_time",
        "alive",  "paused", "x",     "y",     "z",     "zone", "distance"}) {
    names.Reserve(word);
  }
  names.Reserve(kMostTargetsConstant);
  return names;
}

}  // namespace

PackNames::PackNames(const Project& project, Diagnostics& diagnostics) {
  UniqueNames fact_names = FactNames();
  const std::vector<std::vector<std::string>> values = ValuesUsed(project);
  for (size_t i = 0; i < project.records.size(); ++i) {
    const Project::Record& record = project.records[i];
    Fact& fact = facts.emplace_back();
    if (record.prefab != Project::Record::Prefab::kNone) continue;
    fact.name = Rename(record.name, fact_names, diagnostics);
    UniqueNames symbol_names("value");
    for (const std::string& value : values[i]) {
      if (value.empty() || fact.symbol_of.contains(value)) continue;
      fact.symbols.push_back(
          Rename({value, record.name.pos}, symbol_names, diagnostics));
      fact.symbol_of[value] = fact.symbols.back();
    }
    fact.symbol_of[""] = "";
  }

  UniqueNames behavior_names("behavior");
  for (const Project::Behavior& behavior : project.behaviors)
    behaviors.push_back(Rename(behavior.name, behavior_names, diagnostics));
  UniqueNames archetype_names("archetype");
  for (const Project::Archetype& archetype : project.archetypes)
    archetypes.push_back(Rename(archetype.name, archetype_names, diagnostics));
  location = archetype_names.Take("location");
}

}  // namespace wits
