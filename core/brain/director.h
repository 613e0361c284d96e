#ifndef WITS_CORE_BRAIN_DIRECTOR_H_
#define WITS_CORE_BRAIN_DIRECTOR_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/notices.h"
#include "core/base/tick_stats.h"
#include "core/brain/brains.h"
#include "core/brain/compile.h"
#include "core/brain/director_watcher.h"
#include "core/brain/npc_columns.h"
#include "core/brain/proposer.h"
#include "core/brain/recruiter.h"
#include "core/effects/runner.h"
#include "core/entry/entrants.h"
#include "core/entry/spawner.h"
#include "core/expr/deriver.h"
#include "core/options/claims.h"
#include "core/options/reviewer.h"
#include "core/options/runner.h"

namespace wits {

// Decides what a session's NPCs do: ends what is over, moves their brains, has
// each state's options proposed, settles them, and gives the orders.
class Director {
 public:
  // The arguments must outlive the director.
  Director(const NpcProgram& program, const ExprProgram& expressions,
           Spawner& spawner, Deriver& deriver, Batch& batch,
           const Limits& limits);

  // Starts afresh on entities that are new or have changed archetype. Call
  // after any come.
  void Admit(std::span<const Row> added, std::span<const Row> recast);
  // Before facts are derived: shows expressions how each NPC stands.
  void BeginTick();

  // Replaces `orders` with this tick's, and returns the concepts raised, by
  // entity id. If the game has `heard` an answer already, no order is given.
  std::span<const Say> Decide(std::span<const Report> reports,
                              const Decisions* heard, Notices& notices,
                              std::vector<Order>& orders, TickStats& stats);

  // For the calls to Decide that follow. May be null.
  void set_watcher(DirectorWatcher* watcher) { watcher_ = watcher; }

  // These are empty, or nobody, where there is none.
  std::string_view StateName(Row row) const;
  std::string_view OptionName(Row row) const;
  Row TargetOf(Row row) const { return columns_.TargetOf(row); }
  std::optional<Position> PlaceOf(Row row) const;
  Row LeaderOf(Row row) const {
    return activities_[row].part == Activity::Part::kNone
               ? kNobody
               : joint_actions_.LeaderOf(row);
  }

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  void ListActive();
  void TakeOutOfPlay(Row row);
  void Review();
  void BeginWatching();
  void MoveBrains();
  void Enter(Row row);
  void RestateOrders();
  void Settle(ChoiceRecord* record);
  // Returns false if none was.
  bool BreakUpPreempted(ChoiceRecord* record);
  void Adopt();
  void NoteEndings();
  void MoveFailedLeaders();
  void SortSays();
  void LoadNpc(Row row, CheckpointReader& in);
  const State& StateOf(Row row) const {
    return program_.brains.states[brains_.state_of(row)];
  }

  const NpcProgram& program_;
  const Spawner& spawner_;
  Deriver& deriver_;
  Batch& batch_;
  FactTable& facts_ = batch_.scene().facts;
  const Roster& roster_ = facts_.roster();
  KeptEvents& kept_events_ = batch_.scene().events.kept();
  std::vector<Say> says_;  // Of this tick.
  EffectRunner effects_;

  OrderBook orders_;
  Activities activities_{program_.options, batch_};
  JointActions joint_actions_{activities_, roster_};
  TargetHistory history_{activities_, batch_.scene()};
  Brains brains_{program_.brains, batch_, effects_};
  VaryingTurns turns_{roster_, batch_.scene().clock};
  Entrants entrants_{program_.arenas, orders_, batch_.scene()};
  NpcColumns columns_;

  // The rest holds nothing from one tick to the next.
  Endings endings_{activities_, joint_actions_, history_, effects_, roster_};
  Reviewer reviewer_{activities_, history_, endings_, orders_, batch_};
  Proposals proposals_{batch_.scene()};
  Candidates candidates_{activities_, batch_};
  const Proposer::Inputs inputs_{program_, brains_, activities_, joint_actions_,
                                 history_};
  Proposer proposer_{inputs_, turns_, candidates_, batch_, proposals_};
  Claims claims_{activities_, batch_, proposals_};
  Recruiter recruiter_{inputs_, claims_, candidates_, columns_, batch_};
  OptionRunner runner_{activities_, endings_, effects_, orders_, batch_};
  std::vector<Row> active_;
  std::vector<Row> freed_;
  std::vector<Row> failed_;        // Of the last endings, if their states care.
  std::vector<Outcome> outcomes_;  // By row.
  DirectorWatcher* watcher_ = nullptr;
  Row watched_ = kNobody;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_DIRECTOR_H_
