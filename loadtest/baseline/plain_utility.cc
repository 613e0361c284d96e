#include "loadtest/baseline/plain_utility.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <type_traits>

#include "core/base/random.h"

namespace wits {
namespace {

template <typename T>
T Power(T base, T exponent) {
  if constexpr (std::is_same_v<T, float>) {
    const float square = base * base;
    if (exponent == 2) return square;
    if (exponent == 4) return square * square;
    if (exponent == 6) return square * square * square;
  }
  return std::pow(base, exponent);
}

template <typename T>
T CurveAt(const Curve& curve, T x) {
  constexpr T kHalf = 0.5;
  const T m = curve.slope;
  const T k = curve.exponent;
  const T b = curve.yshift;
  const T d = x - curve.xshift;
  switch (curve.type) {
    case CurveType::kLinear:
      return m * d + b;
    case CurveType::kPolynomial:
      return m * Power(d, k) + b;
    case CurveType::kLogistic:
      return m / (1 + std::exp(-10 * k * (d - kHalf))) + b;
    case CurveType::kLogit:
      return m * std::log(d / (1 - d)) / 5 + kHalf + b;
    case CurveType::kNormal:
      return m * std::exp(-30 * k * (d - kHalf) * (d - kHalf)) + b;
    case CurveType::kSine:
      return kHalf * m * std::sin(2 * std::numbers::pi_v<T> * d) + kHalf + b;
  }
  return 0;
}

// What a score is multiplied by, for an input that is `share` of its range.
template <typename T>
T FactorOf(const Curve& curve, T share) {
  constexpr T kCompensation = 1 - T{1} / UtilityWorkload::kConsiderations;
  const T y = std::clamp<T>(CurveAt(curve, std::clamp<T>(share, 0, 1)), 0, 1);
  return y + (1 - y) * kCompensation * y;
}

}  // namespace

UtilityWorkload::UtilityWorkload() : npcs(kNpcs) {
  Random random(1);
  for (Behavior& behavior : behaviors) {
    behavior.weight = static_cast<float>(0.5 + random.Uniform());
    for (Consideration& each : behavior.considerations) {
      each = {random.Below(kFacts), -static_cast<float>(random.Below(10)),
              100 + static_cast<float>(random.Below(10)),
              CurvePresets()[random.Below(CurvePresets().size())].curve};
    }
  }
  for (Facts& facts : npcs) {
    for (float& fact : facts) fact = static_cast<float>(100 * random.Uniform());
  }
}

double ExactScore(const UtilityWorkload::Behavior& behavior,
                  const UtilityWorkload::Facts& facts) {
  double score = behavior.weight;
  for (const auto& [fact, low, high, curve] : behavior.considerations) {
    score *= FactorOf(curve, (double{facts[fact]} - low) / (high - low));
    if (score == 0) break;
  }
  return score;
}

void ChoosePlainly(const UtilityWorkload& workload,
                   std::vector<UtilityWorkload::Choice>& choices) {
  choices.assign(workload.npcs.size(), {});
  for (size_t npc = 0; npc < choices.size(); ++npc) {
    for (size_t behavior = 0; behavior < workload.behaviors.size();
         ++behavior) {
      const double score =
          ExactScore(workload.behaviors[behavior], workload.npcs[npc]);
      if (score > choices[npc].score) choices[npc] = {behavior, score};
    }
  }
}

TunedScorer::TunedScorer(const UtilityWorkload& workload)
    : workload_(workload) {
  for (const auto& [weight, considerations] : workload.behaviors) {
    Behavior behavior{behaviors_.size(), weight};
    for (size_t i = 0; i < considerations.size(); ++i) {
      const auto& [fact, low, high, curve] = considerations[i];
      behavior.considerations[i] = {fact, low, 1 / (high - low), curve};
    }
    behaviors_.push_back(behavior);
  }
  std::ranges::sort(behaviors_, std::greater(), &Behavior::weight);
}

void TunedScorer::Choose(std::vector<UtilityWorkload::Choice>& choices) const {
  choices.resize(workload_.npcs.size());
  for (size_t npc = 0; npc < choices.size(); ++npc) {
    const UtilityWorkload::Facts& facts = workload_.npcs[npc];
    size_t leader = UtilityWorkload::kBehaviors;
    float best = 0;
    for (const Behavior& behavior : behaviors_) {
      float score = behavior.weight;
      if (score <= best) break;
      for (const auto& [fact, low, scale, curve] : behavior.considerations) {
        score *= FactorOf(curve, (facts[fact] - low) * scale);
        if (score <= best) break;
      }
      if (score <= best) continue;
      best = score;
      leader = behavior.index;
    }
    choices[npc] = {leader, best};
  }
}

}  // namespace wits
