#ifndef WITS_SERVER_RECORDING_REPLAY_DIFF_H_
#define WITS_SERVER_RECORDING_REPLAY_DIFF_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "server/recording/player.h"
#include "wits/messages.h"

namespace wits {

// Sets the decisions of a replay beside the recorded ones, tick by tick. It
// compares what a player would see, so numbers and scores may differ.
class ReplayDiff {
 public:
  struct Difference {
    uint64_t tick = 0;  // From 1.
    double time = 0;
    EntityId id = 0;
    std::string recorded;  // What the entity was told, in words.
    std::string replayed;
  };
  struct Count {
    size_t recorded = 0;
    size_t replayed = 0;
  };
  using Counts = std::map<std::string, Count>;

  void Add(const Decisions& recorded, const Decisions& replayed);

  // Decides the tick that `player` has read, with its reports renumbered, and
  // adds that.
  absl::Status Step(Player& player);

  // One order more or less shifts all later numbers. This points a report on an
  // entity's newest order or line at its newest in the replay, and drops others
  // once the runs have parted.
  void Renumber(std::vector<Report>& reports) const;

  uint64_t ticks() const { return ticks_; }
  uint64_t differing_ticks() const { return differing_ticks_; }
  const std::optional<Difference>& first() const { return first_; }
  const Counts& orders_by_option() const { return options_; }
  const Counts& lines_by_rule() const { return rules_; }

 private:
  struct Newest {
    uint32_t order = 0;
    uint32_t line = 0;
  };
  using NewestById = absl::flat_hash_map<EntityId, Newest>;

  void Tally(const Decisions& decisions, size_t Count::*side,
             NewestById& newest);

  uint64_t ticks_ = 0;
  uint64_t differing_ticks_ = 0;
  std::optional<Difference> first_;
  Counts options_;
  Counts rules_;
  NewestById recorded_;
  NewestById replayed_;
};

// Plays all that `history` holds. `edited`, unless it is null, stands in for
// every pack in it. `after_tick` is told how much is done, from 0 to 1.
absl::StatusOr<ReplayDiff> ReplayWhole(
    std::shared_ptr<History> history, std::shared_ptr<const Pack> edited,
    absl::FunctionRef<void(const Session&, double done)> after_tick);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_REPLAY_DIFF_H_
