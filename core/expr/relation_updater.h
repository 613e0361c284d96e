#ifndef WITS_CORE_EXPR_RELATION_UPDATER_H_
#define WITS_CORE_EXPR_RELATION_UPDATER_H_

#include <vector>

#include "core/expr/batch.h"
#include "core/expr/program.h"

namespace wits {

// Carries out a relation's `per_second` and `each`. Every value is worked out
// before any is written, so none depends on the order of rows.
class RelationUpdater {
 public:
  // The arguments must outlive the updater.
  RelationUpdater(const ExprProgram& program, Batch& batch)
      : program_(program), batch_(batch), facts_(batch.scene().facts) {}

  void Update(RelationId relation);

  size_t bytes() const { return writes_.capacity() * sizeof(Write); }

 private:
  struct Write {
    Row holder;
    Row about;
    Position value;
  };

  void Drift(RelationId relation);
  void Observe(RelationId relation);
  void ListObservations(RelationId relation, Batch& pairs,
                        const LaneSet& members);
  // Of the writes of the holder that was listed last.
  void KeepNearestOfLast(size_t most);

  const ExprProgram& program_;
  Batch& batch_;
  FactTable& facts_;
  std::vector<Row> holders_;
  std::vector<Row> subjects_;
  std::vector<Write> writes_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_RELATION_UPDATER_H_
