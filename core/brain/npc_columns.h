#ifndef WITS_CORE_BRAIN_NPC_COLUMNS_H_
#define WITS_CORE_BRAIN_NPC_COLUMNS_H_

#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/entry/entrants.h"
#include "core/options/joint_actions.h"
#include "core/options/order_book.h"

namespace wits {

// Fills the columns behind `doing`, `in_state`, `target_of`, `leader` and
// `random`. A pack has only those that it reads.
class NpcColumns {
 public:
  // What the columns show.
  struct Sources {
    const Brains& brains;
    const Activities& activities;
    const JointActions& joint_actions;
    const Entrants& entrants;
    const OrderBook& orders;
  };

  // What the arguments refer to must outlive this.
  NpcColumns(const NpcProgram& program, const ExprProgram& expressions,
             const Sources& sources, FactTable& facts);

  // As a tick begins, before facts are derived.
  void Fill();
  // Before `npcs` choose: those that are running nothing draw anew.
  void BeginRounds(std::span<const Row> npcs);
  // What its order is aimed at, if that is an entity.
  Row TargetOf(Row row) const;
  void SetLeader(Row row, Row leader) {
    if (float* const column = Find(NpcColumn::kLeader))
      column[row] = static_cast<float>(leader);
  }

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

 private:
  // Null if the pack has no such column.
  float* Find(NpcColumn column) const;
  template <typename ValueOf>
  void Fill(NpcColumn column, ValueOf value_of);
  // Nobody for one that was removed in this tick.
  Row Present(Row row) const {
    return facts_.roster().id(row) == 0 ? kNobody : row;
  }
  uint32_t JobOf(Row row) const;
  uint32_t StampOf(Row row) const;

  const ExprProgram& expressions_;
  Sources sources_;
  FactTable& facts_;
  // As the columns hold them.
  std::vector<std::vector<uint32_t>> jobs_;  // By option, then step.
  std::vector<uint32_t> states_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_NPC_COLUMNS_H_
