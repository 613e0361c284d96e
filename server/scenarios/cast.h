#ifndef WITS_SERVER_SCENARIOS_CAST_H_
#define WITS_SERVER_SCENARIOS_CAST_H_

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/pack/yaml_reader.h"
#include "wits/messages.h"

namespace wits {

// The entities of one scenario, each written as a name or as its id.
class Cast {
 public:
  // A place where an entity may come into being.
  struct Entrance {
    Word entity;
    size_t step = 0;
  };

  // Gives names the lowest free ids, in the order of `entrances`.
  // Those `present` are there before the first step.
  Cast(std::span<const Entrance> entrances, std::set<EntityId> present,
       YamlReader& reader);

  // Zero if `entity` has no entrance.
  EntityId Find(const std::string& entity) const;
  // Whether `id` has an entrance before `step`.
  bool EnteredBefore(EntityId id, size_t step) const;

  // These report a mistake, and return zero for it.

  // One that has entered by `step`.
  EntityId Actor(const YamlNode& node, size_t step) const;
  // The value of a fact: a name, any id, or `none`.
  EntityId Reference(const YamlNode& node) const;

  // "; did you mean 'x'?", or nothing.
  std::string Suggest(const std::string& entity) const;
  std::map<EntityId, std::string> names() const;

 private:
  YamlReader& reader_;
  std::set<EntityId> present_;
  NameTable names_;
  std::vector<EntityId> ids_;  // By name.
  std::map<EntityId, size_t> first_steps_;
};

// Whether `node` is the word `none`, which in quotes would be a name.
bool IsNone(const YamlNode& node);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_CAST_H_
