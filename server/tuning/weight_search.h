#ifndef WITS_SERVER_TUNING_WEIGHT_SEARCH_H_
#define WITS_SERVER_TUNING_WEIGHT_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wits {

// A share that one tactic is to have.
struct Goal {
  uint32_t sheet = 0;  // The goals of one archetype have the same.
  double share = 0;
  double weight = 1;  // As it is now.
};

// How a goal's tactic fared in a replay.
struct Draws {
  double share() const { return of == 0 ? 0 : won / of; }

  double won = 0;
  double of = 0;  // All the tactics that its archetype started.
};

// One replay. Both lists are by goal.
struct Attempt {
  std::vector<double> weights;
  std::vector<Draws> draws;
};

// Within a percentage point, or less for a share under 10%. Where one draw is
// more than that, within one draw, but never over two points.
bool IsMet(const Goal& goal, const Draws& draws);

using Replayer = absl::FunctionRef<absl::StatusOr<std::vector<Draws>>(
    std::span<const double> weights)>;

// Returns every attempt, from the present weights on. Other weights have three
// digits. It makes at most 24, and the same ones each time.
absl::StatusOr<std::vector<Attempt>> SearchWeights(std::span<const Goal> goals,
                                                   Replayer replay);

// The earliest that meets every goal as well as any does, or else the nearest.
const Attempt& BestOf(std::span<const Attempt> attempts,
                      std::span<const Goal> goals);

// Why the best attempt does not meet the goal with that index.
std::string WhyUnmet(std::span<const Attempt> attempts,
                     std::span<const Goal> goals, size_t index);

}  // namespace wits

#endif  // WITS_SERVER_TUNING_WEIGHT_SEARCH_H_
