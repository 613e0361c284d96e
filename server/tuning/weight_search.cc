#include "server/tuning/weight_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMostAttempts = 24;
// After these, whatever meets the goals will do.
constexpr size_t kPatientAttempts = 8;
constexpr size_t kMostMoves = 4 * kMostAttempts;

// The weights that are tried, as multiples of the one to start from.
constexpr double kReach = 10'000;
constexpr double kLongestStride = 20;
constexpr double kLeastWeight = 1e-6;

double Tolerance(const Goal& goal, const Draws& draws) {
  return std::clamp(1 / std::max(draws.of, 1.0),
                    std::min(0.01, goal.share / 10), 0.02);
}

double Miss(const Goal& goal, const Draws& draws) {
  return std::abs(draws.share() - goal.share);
}

// So near that more replays would only chase chance.
bool IsSpotOn(const Goal& goal, const Draws& draws) {
  return IsMet(goal, draws) &&
         Miss(goal, draws) <=
             std::max(Tolerance(goal, draws) / 4, 0.5 / draws.of);
}

template <typename Test>
bool HoldsForAll(std::span<const Goal> goals, const Attempt& attempt,
                 Test test) {
  return std::ranges::equal(goals, attempt.draws, test);
}

double WithThreeDigits(double weight) {
  const double scale = std::pow(10, 2 - std::floor(std::log10(weight)));
  return std::round(weight * scale) / scale;
}

// By how much the logarithm of a weight is too low, if its tactic took part in
// every draw. It is measured against the tactics that have no goal. Half a draw
// is added to each count, since any may be zero.
double Shortfall(std::span<const Goal> goals, std::span<const Draws> draws,
                 size_t index) {
  const double all = draws[index].of;
  double others_want = all;
  double others_won = all;
  for (size_t i = 0; i < goals.size(); ++i) {
    if (goals[i].sheet != goals[index].sheet) continue;
    others_want -= goals[i].share * all;
    others_won -= draws[i].won;
  }
  return std::log((goals[index].share * all + 0.5) / (draws[index].won + 0.5)) -
         std::log((std::max(others_want, 0.0) + 0.5) / (others_won + 0.5));
}

// Moves one weight. A tactic that takes part in few draws responds less than
// Shortfall supposes, so strides grow until one goes too far.
class Strider {
 public:
  explicit Strider(const Goal& goal)
      : off_(goal.share == 0),
        start_(goal.weight > 0 ? goal.weight : 1),
        weight_(start_) {}

  double Move(double shortfall) {
    if (off_) return 0;
    if (shortfall * last_ < 0) {
      gain_ /= 2;
    } else if (std::abs(shortfall) > std::abs(last_) / 2 && last_ != 0) {
      gain_ = std::min(2 * gain_, 16.0);
    }
    last_ = shortfall;
    const double stride = std::clamp(std::exp(gain_ * shortfall),
                                     1 / kLongestStride, kLongestStride);
    weight_ = std::clamp(weight_ * stride, start_ / kReach, start_ * kReach);
    return WithThreeDigits(std::max(weight_, kLeastWeight));
  }

 private:
  bool off_;
  double start_;
  double weight_;
  double gain_ = 1;
  double last_ = 0;
};

}  // namespace

bool IsMet(const Goal& goal, const Draws& draws) {
  if (goal.share == 0) return draws.won == 0;
  return draws.won > 0 && Miss(goal, draws) <= Tolerance(goal, draws) + 1e-9;
}

absl::StatusOr<std::vector<Attempt>> SearchWeights(std::span<const Goal> goals,
                                                   Replayer replay) {
  std::vector<Strider> striders(goals.begin(), goals.end());
  std::vector<double> weights;
  for (const Goal& goal : goals) weights.push_back(goal.weight);
  std::vector<Attempt> attempts;
  for (size_t moves = 0; moves < kMostMoves; ++moves) {
    auto latest = std::ranges::find(attempts, weights, &Attempt::weights);
    if (latest == attempts.end()) {
      absl::StatusOr<std::vector<Draws>> draws = replay(weights);
      if (!draws.ok()) return draws.status();
      latest = attempts.insert(latest, {weights, *std::move(draws)});
    }
    if (attempts.size() == kMostAttempts ||
        HoldsForAll(goals, BestOf(attempts, goals),
                    attempts.size() < kPatientAttempts ? IsSpotOn : IsMet))
      break;
    for (size_t i = 0; i < goals.size(); ++i)
      weights[i] = striders[i].Move(Shortfall(goals, latest->draws, i));
  }
  return attempts;
}

const Attempt& BestOf(std::span<const Attempt> attempts,
                      std::span<const Goal> goals) {
  return *std::ranges::min_element(attempts, {}, [&](const Attempt& attempt) {
    double squares = 0;
    for (size_t i = 0; i < goals.size(); ++i)
      squares += std::pow(Miss(goals[i], attempt.draws[i]), 2);
    return std::pair(!HoldsForAll(goals, attempt, IsMet), squares);
  });
}

std::string WhyUnmet(std::span<const Attempt> attempts,
                     std::span<const Goal> goals, size_t index) {
  const Goal& goal = goals[index];
  const auto always = [&](auto test) {
    return std::ranges::all_of(attempts, [&](const Attempt& attempt) {
      return test(attempt.draws[index]);
    });
  };
  if (always([](const Draws& draws) { return draws.of == 0; }))
    return "its archetype starts no tactic in the recordings";
  if (goal.share == 0) return "it also starts as a part in a joint action";
  if (always([](const Draws& draws) { return draws.won == 0; })) {
    return "at no weight does it start; `wits explain --why-not` says what "
           "keeps it out";
  }
  if (always([&](const Draws& draws) { return draws.share() < goal.share; })) {
    return "at any weight it can start too seldom, by its conditions, targets, "
           "cooldown, limit or priority";
  }
  if (always([&](const Draws& draws) { return draws.share() > goal.share; })) {
    return "at any weight but 0 it is too often the only tactic that can "
           "start, or the one of the highest priority";
  }
  const double draws = BestOf(attempts, goals).draws[index].of;
  if (goals.size() > 1 && draws >= 100)
    return "it cannot have that share together with the others that you want";
  return Cat("the recordings hold only ", draws,
             " draws, so the share moves in steps that are too large; record "
             "more");
}

}  // namespace wits
