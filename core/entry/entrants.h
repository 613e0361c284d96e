#ifndef WITS_CORE_ENTRY_ENTRANTS_H_
#define WITS_CORE_ENTRY_ENTRANTS_H_

#include <cstddef>
#include <cstdint>
#include <string>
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

  void Resize(size_t rows) { entrants_.resize(rows); }
  void Forget(Row row) { entrants_[row] = {}; }

  // Starts an NPC's entry anew. With kNoIndex for `arena` it has nothing to do.
  void Begin(Row row, ArenaId arena);
  bool has_begun(Row row) const { return entrants_[row].step != Step::kNone; }

  // Moves a begun NPC on, in each later tick. Returns kDone once it has
  // arrived.
  Outcome Advance(Row row);

  // Lets the longest waiting onto each free point. `npcs` must be all that are
  // still entering, so whoever died, paused or left its state blocks nothing.
  void GrantPoints(std::vector<Row>& npcs);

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
  std::vector<Row> found_;
  absl::flat_hash_set<std::pair<ArenaId, uint32_t>> in_use_;
};

}  // namespace wits

#endif  // WITS_CORE_ENTRY_ENTRANTS_H_
