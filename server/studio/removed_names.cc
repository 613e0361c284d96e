#include "server/studio/removed_names.h"

#include <string_view>

#include "core/base/text.h"
#include "core/pack/yaml_tree.h"

namespace wits::studio {
namespace {

void AddName(std::string_view name, bool of_world, NameTable& names) {
  names.Intern(name);
  if (of_world) names.Intern(Cat("world", name));
}

class Finder {
 public:
  Finder(const GivenNames& earlier, const PackSpecs& specs, Diagnostics& found)
      : earlier_(earlier), found_(found) {
    now_.Add(specs);
  }

  void InDialogue(const ResponseSpec& spec) {
    for (const CriterionSpec& criterion : spec.criteria) {
      const std::string_view key = criterion.key;
      if (!CheckFact(key, criterion.name.pos, "criterion still tests") &&
          earlier_.contexts.Contains(key) && !now_.contexts.Contains(key) &&
          !now_.facts.Contains(key)) {
        found_.Warning(criterion.name.pos,
                       Cat("no rule sets ", Quoted(key),
                           " any more, but this criterion still tests it"));
      }
    }
    for (const RuleSpec& rule : spec.rules) {
      for (const ContextSpec& context : rule.contexts) {
        CheckFact(context.key.text, context.key.pos, "context still sets");
      }
    }
    for (const Delivery& delivery : spec.deliveries) {
      if (!delivery.then) continue;
      for (const NamedValue& fact : delivery.then->facts) {
        CheckFact(fact.name, delivery.then->topic_pos, "follow-up still sets");
      }
    }
  }

  // On the tree, as a scenario that has been read keeps no place for a fact.
  void InScenarios(const YamlNode& node) {
    const bool holds_facts = EqualsIgnoringCase(node.key.text, "facts") ||
                             EqualsIgnoringCase(node.key.text, "world");
    for (const YamlNode& child : node.children) {
      if (holds_facts) {
        CheckFact(child.key.text, child.key.pos, "scenario still sets");
      }
      InScenarios(child);
    }
  }

 private:
  // Returns whether it warned.
  bool CheckFact(std::string_view name, SourcePos pos, std::string_view use) {
    if (!earlier_.facts.Contains(name) || now_.facts.Contains(name)) {
      return false;
    }
    found_.Warning(pos, Cat("the pack no longer declares ", Quoted(name),
                            ", but this ", use, " it"));
    return true;
  }

  const GivenNames& earlier_;
  GivenNames now_;
  Diagnostics& found_;
};

}  // namespace

void GivenNames::Add(const PackSpecs& specs) {
  for (const FactSpec& fact : specs.facts) {
    AddName(fact.name.text, fact.scope == Scope::kWorld, facts);
  }
  for (const RuleSpec& rule : specs.responses.rules) {
    for (const ContextSpec& context : rule.contexts) {
      AddName(context.key.text, rule.audience.world, contexts);
    }
  }
  for (const Delivery& delivery : specs.responses.deliveries) {
    if (!delivery.then) continue;
    for (const NamedValue& fact : delivery.then->facts) {
      contexts.Intern(fact.name);
    }
  }
}

Diagnostics FindRemovedNames(const GivenNames& earlier, const PackSpecs& specs,
                             const FileMap& scenarios) {
  Diagnostics found;
  Finder finder(earlier, specs, found);
  finder.InDialogue(specs.responses);
  Diagnostics reported_elsewhere;
  ValueCounter values;
  for (const auto& [path, contents] : scenarios) {
    const YamlNode root = ParseYaml(path, contents, reported_elsewhere);
    if (!values.Admit(root, reported_elsewhere)) break;
    finder.InScenarios(root);
  }
  return found;
}

}  // namespace wits::studio
