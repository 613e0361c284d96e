#ifndef WITS_CORE_SPEECH_LISTENERS_H_
#define WITS_CORE_SPEECH_LISTENERS_H_

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/facts/spatial_index.h"
#include "core/rules/program.h"
#include "core/speech/query_facts.h"

namespace wits {

// Finds the living entities that a follow-up addresses.
class Listeners {
 public:
  // Of more in range, a follow-up asks the nearest.
  static constexpr size_t kMost = 1024;

  // The arguments must outlive this object.
  Listeners(const ResponseProgram& program, const EntityFacts& entities)
      : keys_(program.keys()), entities_(entities), facts_(entities.facts()) {}

  void BeginTick();

  // The one with that `name` or `who`, the lowest id among several; or kNobody.
  // "!player" also stands for the class "player".
  Row Named(std::string_view name);

  // The others in range, by id. Valid until the next call.
  std::span<const Row> Near(Row sender, float range);
  std::span<const Row> NearInGroup(Row sender, float range);

 private:
  void IndexNames();
  void AddName(std::string_view name, Row row);
  std::span<const Row> Nearest(Row sender);

  const ResponseProgram::Keys& keys_;
  const EntityFacts& entities_;
  const FactTable& facts_;
  NameMap<Row> by_name_;
  bool names_indexed_ = false;
  SpatialIndex space_;
  bool space_indexed_ = false;
  std::vector<Row> rows_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_LISTENERS_H_
