#ifndef WITS_CORE_ENTRY_SPAWNER_H_
#define WITS_CORE_ENTRY_SPAWNER_H_

#include <cstddef>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/effects/runner.h"
#include "core/entry/program.h"
#include "core/expr/batch.h"
#include "core/facts/limits.h"
#include "core/facts/tick.h"

namespace wits {

// A session's waiting spawn requests, and the entities that arenas have made.
class Spawner final : public SpawnQueue {
 public:
  // The pack's own requests get ids from this one up.
  static constexpr EntityId kFirstOwnId = EntityId{1} << 52;

  // The arguments must outlive the spawner.
  Spawner(const ArenaProgram& arenas, const ExprProgram& expressions,
          Batch& batch, Notices& notices, const Limits& limits);

  // Before facts are derived: queues the tick's requests, cancels those whose
  // id it removes, and drops the entities that never came alive.
  absl::Status Apply(const Tick& tick);

  // Past the session's limit it queues no more, and CheckRoom fails.
  void Request(const Effects::Spawning& spawning, double count,
               std::span<const NamedValue> memory) override;
  absl::Status CheckRoom() const;

  // After facts are derived: adds an entity for each request that has room.
  void Answer(std::vector<Spawn>& spawns);
  // In place of that: grants just those that the game has `heard` granted.
  void Repeat(std::span<const Spawn> heard, std::vector<Spawn>& spawns);

  // kNoIndex if no arena made the entity.
  ArenaId arena_of(Row row) const { return origins_[row].arena; }

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  struct Origin {
    ArenaId arena = kNoIndex;
    Seconds alive_by = kNever;  // kNever once it has been alive.
  };
  struct Waiting {
    EntityId id;
    ArenaId arena;
    ArchetypeId archetype;
    std::string group;
    std::vector<NamedValue> memory;
  };
  // What an arena can give in this tick.
  struct Vacancy {
    // Draws one of the points that have been used the least.
    uint32_t TakePoint(Random& random);

    double room = 0;
    std::vector<uint32_t> points;  // Those of its open zones.
    size_t unused = 0;             // The first so many are left in this round.
  };

  void Queue(const SpawnRequest& request);
  static size_t BytesOf(const Waiting& request);
  // What the game was told counts, and not what was asked for.
  Waiting AsHeard(const Spawn& answer, Waiting request) const;
  EntityId TakeId();
  bool IsActive(Row row) const;
  void CountActive();
  void DropOverdue(const Tick& tick);
  void FindVacancies();
  bool IsFree(const Waiting& request);
  void Create(const Waiting& request, Spawn answer, Random& random,
              std::vector<Spawn>& spawns);
  void Refuse(EntityId id, std::string_view why);

  const ArenaProgram& arenas_;
  const ExprProgram& expressions_;
  Batch& batch_;
  FactTable& facts_;
  const Clock& clock_;
  Notices& notices_;
  const Limits& limits_;
  std::vector<Origin> origins_;  // By row.
  std::vector<Row> unborn_;      // Spawned, and not yet alive.
  std::vector<Waiting> waiting_;
  absl::flat_hash_set<EntityId> waiting_ids_;
  EntityId next_id_ = kFirstOwnId;
  std::vector<Vacancy> vacancies_;  // By arena.
  size_t text_bytes_ = 0;           // Of this tick's answers.
};

}  // namespace wits

#endif  // WITS_CORE_ENTRY_SPAWNER_H_
