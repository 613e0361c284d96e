#include "server/scenarios/cast.h"

#include <optional>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {

bool IsNone(const YamlNode& node) {
  return node.is_scalar() && !node.quoted &&
         EqualsIgnoringCase(node.text, "none");
}

Cast::Cast(std::span<const Entrance> entrances, std::set<EntityId> present,
           YamlReader& reader)
    : reader_(reader), present_(std::move(present)) {
  std::set<EntityId> taken = present_;
  for (const Entrance& entrance : entrances)
    taken.insert(ToEntityId(entrance.entity.text).value_or(0));
  EntityId last = 0;
  for (const auto& [entity, step] : entrances) {
    const std::optional<EntityId> id = ToEntityId(entity.text);
    if (id == 0 || EqualsIgnoringCase(entity.text, "none")) {
      reader.diagnostics().Error(
          entity.pos,
          Cat(Quoted(entity.text), " means nobody; choose another name"));
      continue;
    }
    if (!id && names_.Intern(entity.text) == ids_.size()) {
      while (taken.contains(++last)) {
      }
      ids_.push_back(last);
    }
    first_steps_.try_emplace(id ? *id : ids_[names_.Find(entity.text)], step);
  }
}

EntityId Cast::Find(const std::string& entity) const {
  if (const std::optional<EntityId> id = ToEntityId(entity))
    return first_steps_.contains(*id) || present_.contains(*id) ? *id : 0;
  const uint32_t index = names_.Find(entity);
  return index == kNoIndex ? 0 : ids_[index];
}

bool Cast::EnteredBefore(EntityId id, size_t step) const {
  const auto first = first_steps_.find(id);
  return present_.contains(id) ||
         (first != first_steps_.end() && first->second < step);
}

EntityId Cast::Actor(const YamlNode& node, size_t step) const {
  const Word entity = reader_.Text(node);
  if (!entity) return 0;
  const EntityId id = Find(entity.text);
  if (EnteredBefore(id, step + 1)) return id;
  reader_.diagnostics().Error(
      entity.pos,
      id == 0
          ? Cat("unknown entity ", Quoted(entity.text), Suggest(entity.text))
          : Cat(Quoted(entity.text), " only enters in a later step"));
  return 0;
}

EntityId Cast::Reference(const YamlNode& node) const {
  if (IsNone(node)) return 0;
  if (const std::optional<EntityId> id = ToEntityId(node.text)) return *id;
  return Actor(node, SIZE_MAX - 1);
}

std::string Cast::Suggest(const std::string& entity) const {
  return reader_.diagnostics().Suggest(entity, names_.names());
}

std::map<EntityId, std::string> Cast::names() const {
  std::map<EntityId, std::string> names;
  for (uint32_t i = 0; i < names_.size(); ++i) names[ids_[i]] = names_[i];
  return names;
}

}  // namespace wits
