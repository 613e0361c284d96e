#ifndef WITS_CORE_LINT_USAGE_H_
#define WITS_CORE_LINT_USAGE_H_

#include <vector>

#include "core/pack/pack.h"

namespace wits {

// What the expressions and effects of a pack read and write.
class Usage {
 public:
  explicit Usage(const Pack& pack);

  // A key of `set` is no reading, although it is compiled as one.
  bool ReadsFact(FactId fact) const { return facts_read_[fact]; }
  // Nor is what only serves to work out a relation's own next value.
  bool ReadsRelation(RelationId id) const { return relations_read_[id]; }
  bool WritesRelation(RelationId id) const { return relations_written_[id]; }
  bool AsksForLeader(OptionId id) const { return asks_for_leader_[id]; }

 private:
  class Surveyor;

  std::vector<bool> facts_read_;
  std::vector<bool> relations_read_;
  std::vector<bool> relations_written_;
  std::vector<bool> asks_for_leader_;
};

}  // namespace wits

#endif  // WITS_CORE_LINT_USAGE_H_
