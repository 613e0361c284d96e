#ifndef WITS_CORE_EXPR_DERIVER_H_
#define WITS_CORE_EXPR_DERIVER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/expr/batch.h"
#include "core/expr/program.h"
#include "core/expr/relation_updater.h"

namespace wits {

// Computes a session's derived and remembered facts, and keeps the history that
// rate, since, changed and last need.
class Deriver {
 public:
  // The arguments must outlive the deriver.
  Deriver(const ExprProgram& program, Batch& batch);

  // Call in each tick before Derive, and again if entities come after it.
  void Admit(std::span<const Row> added);

  // Once a tick, after the game's facts are in.
  void Derive();
  // After effects have written: `count(group, ...)` is no derived fact, so it
  // must see that at once.
  void Recount();

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  // A history whose expression has changed starts afresh.
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  using History = std::vector<uint64_t>;  // By row, and padded as columns are.

  void FindStages();
  void RunStage(size_t begin, size_t end);
  void Remember(const Derivation& derivation);
  void SaveRemembered(std::span<const Row> entities, ArchiveWriter& out) const;
  void LoadRemembered(CheckpointReader& in);
  void Run(const Derivation& derivation, History& history, Row first);
  void Advance(FactId fact, Row first, Row end);
  void Changed(const Derivation& derivation, uint64_t* last, float* out);
  void CountInGroups(FactId fact);
  bool IsOfWorld(const Derivation& derivation) const;

  const ExprProgram& program_;
  Batch& batch_;
  FactTable& facts_;
  const Clock& clock_;
  // The derivations of a stage share their batches, and so their loads.
  std::vector<size_t> stage_ends_;
  std::vector<size_t> counts_of_memory_;  // The derivations for Recount.
  RelationUpdater relations_{program_, batch_};
  std::vector<History> histories_;  // By derivation; empty if it needs none.
  std::vector<Row> added_;
  std::vector<float> speeds_;  // By row, and padded.
  std::vector<int> group_counts_;
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_DERIVER_H_
