#include "server/import/curvature_reader.h"

#include <map>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "server/import/data_contract.h"

namespace wits {
namespace {

using Node = DataContract::Node;
using Project = CurvatureProject;

class ProjectReader {
 public:
  ProjectReader(DataContract& xml, Diagnostics& diagnostics)
      : xml_(xml), diagnostics_(diagnostics) {}

  Project Read() && {
    const Node root = xml_.root();
    project_.name = NameOf(root);
    // The lists come first, so that things keep the order the author gave them.
    for (const Node record : xml_.Items(xml_.Require(root, "KB"), "Records"))
      RecordAt(record);
    for (const Node behavior : xml_.Items(root, "Behaviors"))
      BehaviorAt(behavior);
    for (const Node archetype : xml_.Items(root, "Archetypes"))
      ArchetypeAt(archetype);
    for (const Node scenario : xml_.Items(root, "Scenarios"))
      project_.scenarios.push_back(ReadScenario(scenario));
    return std::move(project_);
  }

 private:
  // The index in `list` of the object `node`, which is read on first use.
  template <typename T>
  size_t IndexOf(Node node, std::map<Node, size_t>& indexes,
                 std::vector<T>& list, T (ProjectReader::*read)(Node)) {
    const auto [entry, added] = indexes.try_emplace(node, list.size());
    if (added) list.push_back((this->*read)(node));
    return entry->second;
  }
  size_t RecordAt(Node node) {
    return IndexOf(node, records_, project_.records,
                   &ProjectReader::ReadRecord);
  }
  size_t BehaviorAt(Node node) {
    return IndexOf(node, behaviors_, project_.behaviors,
                   &ProjectReader::ReadBehavior);
  }
  size_t ArchetypeAt(Node node) {
    return IndexOf(node, archetypes_, project_.archetypes,
                   &ProjectReader::ReadArchetype);
  }

  Word NameOf(Node node, std::string_view member = "ReadableName") {
    return {xml_.Text(xml_.Member(node, member)), xml_.PosOf(node)};
  }

  Project::Record ReadRecord(Node node) {
    constexpr size_t kEnumeration = 2;
    Project::Record record{
        .name = NameOf(node),
        .prefab = static_cast<Project::Record::Prefab>(
            xml_.Choice(xml_.Member(node, "Prefab"),
                        {"NoPrefab", "Distance", "SimulationTime"})),
        .is_enumeration = xml_.Choice(xml_.Require(node, "Parameters"),
                                      {"FixedRange", "ConfigurableRange",
                                       "Enumeration"}) == kEnumeration,
        .least = xml_.Number(xml_.Member(node, "MinimumValue")),
        .most = xml_.Number(xml_.Member(node, "MaximumValue"))};
    for (const Node value : xml_.Items(node, "EnumerationValues"))
      record.values.push_back(xml_.Text(value));
    return record;
  }

  Curve ReadCurve(Node node) {
    return {.type = static_cast<CurveType>(xml_.Choice(
                xml_.Require(node, "Type"), {"Linear", "Polynomial", "Logistic",
                                             "Logit", "Normal", "Sine"})),
            .slope = xml_.Number(xml_.Require(node, "Slope")),
            .exponent = xml_.Number(xml_.Require(node, "Exponent")),
            .xshift = xml_.Number(xml_.Require(node, "XShift")),
            .yshift = xml_.Number(xml_.Require(node, "YShift"))};
  }

  Project::Consideration ReadConsideration(Node node) {
    Project::Consideration consideration{
        .name = NameOf(node),
        .wrap = xml_.Bool(xml_.Member(node, "WrapInput")),
        .curve = ReadCurve(xml_.Require(node, "Curve"))};
    const Node input = xml_.Member(node, "Input");
    const Node record = xml_.Member(input, "KBRecord");
    if (record.empty()) return consideration;
    consideration.record = RecordAt(record);
    consideration.origin = static_cast<Project::Consideration::Origin>(
        xml_.Choice(xml_.Require(input, "Origin"),
                    {"PropertyOfSelf", "PropertyOfTarget", "ComputedValue"}));
    for (const Node value : xml_.Items(node, "ParameterValues"))
      ReadParameter(value, consideration);
    if (consideration.bounds.size() > 2) {
      diagnostics_.Error(
          consideration.name.pos,
          Cat(Quoted(consideration.name.text), " has more than two bounds"));
    }
    return consideration;
  }

  void ReadParameter(Node value, Project::Consideration& consideration) {
    const Node on_match =
        xml_.Member(xml_.Member(value, "ControllingParameter"), "ScoreOnMatch");
    const Node key = xml_.Member(value, "Key");
    if (on_match.empty() && key.empty()) {
      consideration.bounds.push_back(xml_.Number(xml_.Require(value, "Value")));
      return;
    }
    consideration.key = xml_.Text(key);
    consideration.score_on_match = xml_.Bool(on_match, true);
  }

  Project::Behavior ReadBehavior(Node node) {
    Project::Behavior behavior{
        .name = NameOf(node),
        .action = xml_.Text(xml_.Member(node, "Action")),
        .payload = xml_.Text(xml_.Member(node, "Payload")),
        .weight = xml_.Number(xml_.Member(node, "Weight"), 1),
        .targets_self = xml_.Bool(xml_.Member(node, "CanTargetSelf")),
        .targets_others =
            xml_.Bool(xml_.Member(node, "CanTargetOthers"), true)};
    for (const Node consideration : xml_.Items(node, "Considerations"))
      behavior.considerations.push_back(ReadConsideration(consideration));
    return behavior;
  }

  Project::Archetype ReadArchetype(Node node) {
    Project::Archetype archetype{.name = NameOf(node)};
    std::set<size_t> listed;
    for (const Node set : xml_.Items(node, "BehaviorSets")) {
      archetype.sets.push_back(NameOf(set).text);
      for (const Node behavior : xml_.Items(set, "EnabledBehaviors")) {
        const size_t index = BehaviorAt(behavior);
        if (listed.insert(index).second) archetype.behaviors.push_back(index);
      }
    }
    return archetype;
  }

  // A file saved after a run holds both where things began and where they are.
  Project::Member ReadMember(Node node) {
    Project::Member member{
        .name = NameOf(node, "Name"),
        .starts_at_random = xml_.Bool(xml_.Member(node, "StartFuzzed"))};
    if (const Node archetype = xml_.Member(node, "AgentArchetype"))
      member.archetype = ArchetypeAt(archetype);
    Node position = xml_.Member(xml_.Member(node, "StartLocation"), "Position");
    if (position.empty()) position = xml_.Member(node, "StartPosition");
    if (position.empty()) position = xml_.Member(node, "Position");
    member.x = xml_.Number(xml_.Member(position, "x"));
    member.y = xml_.Number(xml_.Member(position, "y"));

    std::vector<Node> properties = xml_.Items(node, "StartProperties");
    if (properties.empty()) properties = xml_.Items(node, "Properties");
    for (const Node property : properties) {
      const Node key = xml_.Member(property, "Key");
      const Node value = xml_.Member(property, "Value");
      if (key.empty() || value.empty()) continue;
      const size_t record = RecordAt(key);
      const std::string text = xml_.Text(value);
      if (project_.records[record].is_enumeration) {
        member.properties.emplace_back(record, text);
      } else if (ParseNumber(Trim(text))) {
        member.properties.emplace_back(record, xml_.Number(value));
      } else {
        diagnostics_.Warning(
            xml_.PosOf(property),
            Cat(Quoted(member.name.text), " has ", Quoted(text),
                " for the number ", Quoted(project_.records[record].name.text),
                "; that is left out"));
      }
    }
    return member;
  }

  Project::Scenario ReadScenario(Node node) {
    Project::Scenario scenario{.name = NameOf(node)};
    for (const char* list : {"Agents", "Locations"}) {
      for (const Node member : xml_.Items(node, list))
        scenario.members.push_back(ReadMember(member));
    }
    return scenario;
  }

  DataContract& xml_;
  Diagnostics& diagnostics_;
  Project project_;
  std::map<Node, size_t> records_;
  std::map<Node, size_t> behaviors_;
  std::map<Node, size_t> archetypes_;
};

}  // namespace

CurvatureProject ReadCurvatureProject(std::string_view file,
                                      std::string_view bytes,
                                      Diagnostics& diagnostics) {
  DataContract xml(file, bytes, diagnostics);
  if (xml.root().empty()) return {};
  if (DataContract::NameOf(xml.root()) != "Project") {
    diagnostics.Error(
        xml.PosOf(xml.root()),
        Cat("this is not a Curvature project: it starts with ",
            Quoted(DataContract::NameOf(xml.root())), ", not 'Project'"));
    return {};
  }
  return ProjectReader(xml, diagnostics).Read();
}

}  // namespace wits
