#include "core/facts/schema.h"

#include <algorithm>
#include <utility>

namespace wits {

std::string_view Describe(FactType type) {
  switch (type) {
    case FactType::kNumber:
      return "a number";
    case FactType::kBool:
      return "a bool";
    case FactType::kSymbol:
      return "a symbol";
    case FactType::kEntity:
      return "an entity";
    case FactType::kEntities:
      return "a set of entities";
    case FactType::kPosition:
      return "a position";
  }
  return {};
}

Schema::Schema(NameTable archetypes, std::span<const ArchetypeId> bases)
    : archetypes_(std::move(archetypes)), heirs_(archetypes_.size()) {
  for (ArchetypeId heir = 0; heir < bases.size(); ++heir) {
    if (bases[heir] != kNoIndex) heirs_[bases[heir]].push_back(heir);
  }
  AddSymbol("");
  AddFact({.name = "alive", .type = FactType::kBool, .initial = 1});
  AddFact({.name = "paused", .type = FactType::kBool});
  AddFact({.name = "x"});
  AddFact({.name = "y"});
  AddFact({.name = "z"});
  AddFact({.name = "zone", .type = FactType::kSymbol});
  while (fact_count() < kBuiltInFactCount) {
    AddFact({.writer = Writer::kDerived});
  }
}

FactId Schema::AddFact(FactInfo info) {
  const FactId fact = fact_count();
  if (!info.name.empty()) {
    KeyUses& uses = uses_[InternKey(info.name)];
    (info.scope == Scope::kWorld ? uses.world : uses.entity) = fact;
  }
  facts_.push_back(std::move(info));
  defaults_.emplace_back();
  return fact;
}

void Schema::MakePosition(FactId fact) {
  const FactInfo axis{.scope = facts_[fact].scope,
                      .writer = facts_[fact].writer,
                      .initial = kUnknown};
  facts_[fact].type = FactType::kPosition;
  facts_[fact].initial = kUnknown;
  facts_[fact].y_column = fact_count();
  AddFact(axis);
  AddFact(axis);
}

RelationId Schema::AddRelation(RelationInfo info) {
  relations_.push_back(std::move(info));
  return relation_names_.Intern(relations_.back().value.name);
}

std::vector<std::string> Schema::FactNames(Scope scope) const {
  std::vector<std::string> names;
  for (const FactInfo& info : facts_) {
    if (info.scope == scope && !info.name.empty()) names.push_back(info.name);
  }
  return names;
}

KeyId Schema::InternKey(std::string_view name) {
  const KeyId key = keys_.Intern(name);
  uses_.resize(keys_.size());
  return key;
}

KeyId Schema::AddScriptKey(std::string_view name) {
  const KeyId key = InternKey(name);
  uses_[key].script = true;
  return key;
}

SearchId Schema::AddSearch(Search search) {
  const auto index = static_cast<SearchId>(
      std::ranges::find(searches_, search) - searches_.begin());
  if (index == searches_.size()) searches_.push_back(std::move(search));
  return index;
}

std::vector<ArchetypeId> Schema::WithHeirs(
    std::vector<ArchetypeId> archetypes) const {
  std::vector<ArchetypeId> all;
  std::vector<bool> listed(heirs_.size());
  while (!archetypes.empty()) {
    const ArchetypeId next = archetypes.back();
    archetypes.pop_back();
    if (next == kNoIndex || listed[next]) continue;
    listed[next] = true;
    all.push_back(next);
    archetypes.insert(archetypes.end(), heirs_[next].begin(),
                      heirs_[next].end());
  }
  std::ranges::sort(all);
  return all;
}

void Schema::SetDefault(ArchetypeId archetype, FactId fact, float value) {
  defaults_[fact].resize(archetypes_.size(), facts_[fact].initial);
  defaults_[fact][archetype] = value;
}

}  // namespace wits
