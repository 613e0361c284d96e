#include "server/studio/stray_names.h"

#include "core/base/text.h"

namespace wits::studio {

std::optional<std::string_view> NameWithin(std::string_view scope,
                                           std::string_view name) {
  if (!StartsWithIgnoringCase(name, scope)) return std::nullopt;
  return name.substr(scope.size());
}

StrayNames::StrayNames(const Pack& pack)
    : pack_(pack), events_(pack.responses().concept_names()) {
  const ExprProgram& expressions = pack.expressions();
  for (const Node& node : expressions.nodes) {
    if (node.op == Op::kEvent || node.op == Op::kEventIs)
      events_.Intern(expressions.texts[node.index]);
    if (node.op == Op::kEventFact || node.op == Op::kEventHas)
      event_facts_.Intern(expressions.texts[node.index]);
  }
  const NameTable& keys = pack.schema().keys();
  for (const Probe& probe : pack.responses().criteria().probes()) {
    if (probe.key != kNoIndex) event_facts_.Intern(keys[probe.key]);
  }
  for (const char* name : {"from", "subject"}) event_facts_.Intern(name);
  facts_ = event_facts_;
  for (const std::string& name : keys.names()) facts_.Intern(name);
}

void StrayNames::CheckConcept(std::string_view name, const Explanation& outcome,
                              std::vector<std::string>& notices) const {
  if (name.empty() || events_.Contains(name)) return;
  // A rule may answer by a pattern, or ask for no concept at all.
  const std::string hint = DidYouMean(name, events_.names());
  if (hint.empty() && !outcome.lines.empty()) return;
  notices.push_back(
      Cat("no rule or condition names the concept ", Quoted(name), hint));
}

void StrayNames::CheckFact(std::string_view name,
                           std::vector<std::string>& notices) const {
  if (facts_.Contains(name)) return;
  notices.push_back(Cat("nothing in the pack reads ", Quoted(name),
                        DidYouMean(name, facts_.names())));
}

void StrayNames::CheckEventFact(std::string_view name,
                                std::vector<std::string>& notices) const {
  if (event_facts_.Contains(name)) return;
  const Schema& schema = pack_.schema();
  const std::string unread =
      Cat("nothing reads ", Quoted(name), " of an event");
  if (schema.Find(Scope::kEntity, name) != kNoIndex) {
    notices.push_back(Cat(unread, "; set it among the subject's own facts"));
  } else if (schema.Find(Scope::kWorld, name) != kNoIndex) {
    notices.push_back(Cat(unread, "; write world.", name, " for the world's"));
  } else {
    CheckFact(name, notices);
  }
}

void StrayNames::CheckSupposedFact(std::string_view name,
                                   std::vector<std::string>& notices) const {
  if (EqualsIgnoringCase(name, "archetype")) return;
  if (const auto own = NameWithin("event.", name))
    return CheckEventFact(*own, notices);
  if (facts_.Contains(NameWithin("world", name).value_or(name))) return;
  CheckFact(NameWithin("world.", name).value_or(name), notices);
}

}  // namespace wits::studio
