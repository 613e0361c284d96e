#include "server/scenarios/step_reader.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "server/scenarios/expectation_reader.h"
#include "server/scenarios/fact_values.h"

namespace wits {
namespace {

Fields StepFields(const YamlNode& node, YamlReader& reader) {
  return {reader,
          node,
          "a step",
          {"world", "entities", "events", "reports", "contexts", "spawns",
           "removed", "wait", "expect"}};
}

Fields SpawnFields(const YamlNode& node, YamlReader& reader) {
  return {reader, node, "a spawn", {"who", "arena", "archetype", "group"}};
}

EntityId ReadWho(const Fields& fields, const StepScope& scope) {
  const YamlNode* who = fields.Require("who");
  return who == nullptr ? 0 : scope.cast.Actor(*who, scope.step);
}

EntityUpdate ReadEntity(const YamlNode& node, const StepScope& scope) {
  const Fields fields(scope.reader, node, "an entity",
                      {"archetype", "group", "facts"});
  EntityUpdate entity{
      .id = scope.cast.Find(node.key.text),
      .facts = ReadSentFacts(fields.Map("facts"), Scope::kEntity, scope)};
  if (const YamlNode* group = fields.Find("group"))
    entity.group = group->is_empty() ? "" : scope.reader.Text(*group).text;

  // A pack of scripts alone has no archetypes, and takes any or none.
  const NameTable& archetypes = scope.pack.schema().archetypes();
  const YamlNode* archetype = fields.Find("archetype");
  if (archetypes.size() == 0) {
    fields.Read("archetype", entity.archetype);
  } else if (archetype != nullptr) {
    entity.archetype = scope.ReadName(archetype, archetypes, "archetype");
  } else if (!scope.cast.EnteredBefore(entity.id, scope.step) &&
             (node.is_map() || node.is_empty())) {
    scope.reader.diagnostics().Error(
        node.key.pos,
        Cat(Quoted(node.key.text), " is new, so it needs an 'archetype'",
            scope.cast.Suggest(node.key.text)));
  }
  return entity;
}

Event ReadEvent(const YamlNode& node, const StepScope& scope) {
  const Fields fields(scope.reader, node, "an event",
                      {"who", "name", "facts", "interrupt"});
  Word name;
  fields.Require("name");
  fields.Read("name", name);
  if (name) scope.CheckConcept(name, scope.words.events);
  Event event{.id = ReadWho(fields, scope),
              .name = name.text,
              .facts = ReadEventFacts(fields.Map("facts"), scope)};
  fields.Read("interrupt", event.interrupt);
  return event;
}

StepReport ReadReport(const YamlNode& node, const StepScope& scope) {
  const Fields fields(scope.reader, node, "a report", {"who", "order", "line"});
  const YamlNode* line = fields.Find("line");
  const YamlNode* status = line != nullptr ? line : fields.Require("order");
  StepReport report{.who = ReadWho(fields, scope), .of_line = line != nullptr};
  if (line != nullptr && fields.Find("order") != nullptr) {
    scope.reader.diagnostics().Error(
        node.pos, "a report is about an 'order' or a 'line', not both");
  }
  if (status == nullptr) return report;
  if (EqualsIgnoringCase(status->text, "failed")) {
    report.status = Outcome::kFailed;
  } else if (!EqualsIgnoringCase(status->text, "done")) {
    scope.reader.Expected(*status, "done or failed");
  }
  return report;
}

Context ReadContext(const YamlNode& node, const StepScope& scope) {
  const Fields fields(scope.reader, node, "a context",
                      {"who", "name", "value", "duration"});
  const YamlNode* who = fields.Find("who");
  const YamlNode* value = fields.Require("value");
  Word name;
  fields.Require("name");
  fields.Read("name", name);
  Context context{.id = who == nullptr ? 0 : ReadWho(fields, scope),
                  .name = name.text};
  if (name && value != nullptr) {
    context.value = ReadContextValue(
        name, *value, who == nullptr ? Scope::kWorld : Scope::kEntity, scope);
  }
  fields.Read("duration", context.duration);
  return context;
}

SpawnRequest ReadSpawn(const YamlNode& node, const StepScope& scope) {
  const Fields fields = SpawnFields(node, scope.reader);
  SpawnRequest request{
      .id = ReadWho(fields, scope),
      .arena = scope.ReadName(fields.Require("arena"),
                              scope.pack.npcs().arenas.names(), "arena"),
      .archetype =
          scope.ReadName(fields.Require("archetype"),
                         scope.pack.schema().archetypes(), "archetype")};
  fields.Read("group", request.group);
  return request;
}

}  // namespace

std::string StepScope::ReadName(const YamlNode* node, const NameTable& known,
                                std::string_view kind) const {
  const Word name = node == nullptr ? Word() : reader.Text(*node);
  if (name) reader.diagnostics().Resolve(name, known, kind);
  return name.text;
}

void StepScope::CheckConcept(const Word& name, const NameTable& known) const {
  if (known.Contains(name.text)) return;
  Diagnostics& diagnostics = reader.diagnostics();
  std::string message = Cat("unknown concept ", Quoted(name.text),
                            diagnostics.Suggest(name.text, known.names()));
  if (words.answers_any_concept) {
    diagnostics.Warning(name.pos, std::move(message));
  } else {
    diagnostics.Error(name.pos, std::move(message));
  }
}

std::vector<Cast::Entrance> FindEntrances(std::span<const YamlNode> steps,
                                          YamlReader& reader) {
  std::vector<Cast::Entrance> entrances;
  for (size_t step = 0; step < steps.size(); ++step) {
    const Fields fields = StepFields(steps[step], reader);
    for (const YamlNode& entity : fields.Map("entities")) {
      if (entity.key) entrances.push_back({entity.key, step});
    }
    for (const YamlNode& spawn : fields.List("spawns")) {
      Word who;
      SpawnFields(spawn, reader).Read("who", who);
      if (who) entrances.push_back({std::move(who), step});
    }
  }
  return entrances;
}

ScenarioStep ReadStep(const YamlNode& node, Seconds tick,
                      const StepScope& scope) {
  const Fields fields = StepFields(node, scope.reader);
  ScenarioStep step{.pos = node.pos};
  step.tick.world = ReadSentFacts(fields.Map("world"), Scope::kWorld, scope);
  for (const YamlNode& entity : fields.Map("entities"))
    step.tick.entities.push_back(ReadEntity(entity, scope));
  for (const YamlNode& event : fields.List("events"))
    step.tick.events.push_back(ReadEvent(event, scope));
  for (const YamlNode& report : fields.List("reports"))
    step.reports.push_back(ReadReport(report, scope));
  for (const YamlNode& context : fields.List("contexts"))
    step.tick.contexts.push_back(ReadContext(context, scope));
  for (const YamlNode& spawn : fields.List("spawns"))
    step.tick.spawns.push_back(ReadSpawn(spawn, scope));
  for (const YamlNode& entity : fields.List("removed"))
    step.tick.removed.push_back(scope.cast.Actor(entity, scope.step));
  for (const YamlNode& expectation : fields.List("expect"))
    step.expectations.push_back(ReadExpectation(expectation, scope));

  Seconds wait = 0;
  fields.Read("wait", wait);
  // 0.3 / 0.1 is just under 3. The cap is past any scenario's limit.
  step.ticks += static_cast<size_t>(std::min(wait / tick + 1e-6, 1e12));
  if (wait > 0 && step.ticks == 1) {
    scope.reader.Expected(*fields.Find("wait"),
                          Cat("at least the scenario's tick of ", tick, "s"));
  }
  return step;
}

}  // namespace wits
