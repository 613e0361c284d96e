#ifndef WITS_CORE_ENTRY_ENTRANTS_H_
#define WITS_CORE_ENTRY_ENTRANTS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"

#include "core/base/archive.h"
#include "core/entry/program.h"
#include "core/expr/batch.h"
#include "core/options/order_book.h"

namespace wits {

// Leads NPCs in an entry state from their spawn zone into the fight.
class Entrants {
 public:
  // The arguments must outlive this.
  Entrants(const ArenaProgram& arenas, OrderBook& orders, const Scene& scene)
      : arenas_(arenas), orders_(orders), scene_(scene) {}

  // The jobs of the orders that it gives.
  static constexpr std::string_view kMoveJob = "move_to";
  static constexpr std::string_view kPlayJob = "play_entry";
  static constexpr std::string_view kApproachJob = "approach";

  void Resize(size_t rows) { entrants_.resize(rows); }

  // Starts an NPC's entry anew. With kNoIndex for `arena` it has nothing to do.
  void Begin(Row row, ArenaId arena);
  bool has_begun(Row row) const { return entrants_[row].step != Step::kNone; }
  // For one that has died, been paused or left its state.
  void Forget(Row row) {
    if (!entering_.empty()) entrants_[row] = {};
  }

  // Moves on those that began in an earlier tick. `outcomes` is by row, and
  // gets kDone for each that has arrived.
  void Advance(std::span<Outcome> outcomes);
  // Lets the longest waiting onto each free point.
  void GrantPoints();

  // What its order is: empty and zero if it has none.
  std::string_view JobOf(Row row) const;
  EntityId TargetOf(Row row) const {
    return entrants_[row].step == Step::kApproach ? entrants_[row].target : 0;
  }

  void Save(Row row, ArchiveWriter& out) const;
  void Load(Row row, CheckpointReader& in);

 private:
  // Saved as these numbers.
  enum class Step : uint8_t { kNone, kMove, kWait, kPlay, kApproach, kArrived };
  struct Entrant {
    Step step = Step::kNone;
    ArenaId arena = kNoIndex;
    uint32_t point = kNoIndex;
    EntityId target = 0;
    Seconds since = 0;
    Seconds deadline = kNever;
  };

  Outcome Advance(Row row);
  void DrawAgain(Row row);
  void StartStep(Row row, Step step);
  void AddParam(const char* name, const std::string& text, Order& order);
  void Approach(Row row, Row target);
  Outcome AdvanceApproach(Row row, Outcome reported);
  Row Nearest(Row row);
  bool IsWithin(Row row, const Position& of, float radius) const;

  const ArenaProgram& arenas_;
  OrderBook& orders_;
  Scene scene_;
  std::vector<Entrant> entrants_;  // By row.
  std::vector<Row> entering_;      // All that have begun, and some that had.
  std::vector<Row> found_;
  absl::flat_hash_set<std::pair<ArenaId, uint32_t>> in_use_;
};

}  // namespace wits

#endif  // WITS_CORE_ENTRY_ENTRANTS_H_
