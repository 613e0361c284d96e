#ifndef WITS_LOADTEST_BASELINE_PLAIN_UTILITY_H_
#define WITS_LOADTEST_BASELINE_PLAIN_UTILITY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/utility/curve.h"

namespace wits {

// Behaviors with all 17 presets, and NPCs whose facts stay within their ranges.
struct UtilityWorkload {
  static constexpr size_t kNpcs = 10'000;
  static constexpr size_t kFacts = 24;
  static constexpr size_t kBehaviors = 20;
  static constexpr size_t kConsiderations = 5;

  struct Consideration {
    size_t fact;
    float low;
    float high;
    Curve curve;
  };
  struct Behavior {
    float weight;
    std::array<Consideration, kConsiderations> considerations;
  };
  struct Choice {
    size_t behavior = kBehaviors;
    double score = 0;
  };
  using Facts = std::array<float, kFacts>;

  UtilityWorkload();

  std::array<Behavior, kBehaviors> behaviors;
  std::vector<Facts> npcs;
};

// As the manual defines it, in doubles.
double ExactScore(const UtilityWorkload::Behavior& behavior,
                  const UtilityWorkload::Facts& facts);

// Takes the best of all those scores, for each NPC.
void ChoosePlainly(const UtilityWorkload& workload,
                   std::vector<UtilityWorkload::Choice>& choices);

// Chooses for one NPC at a time, with the shortcuts that Wits takes: floats,
// whole powers by multiplying, the heaviest behavior first, and none scored
// further once it cannot win.
class TunedScorer {
 public:
  // `workload` must outlive the scorer.
  explicit TunedScorer(const UtilityWorkload& workload);

  void Choose(std::vector<UtilityWorkload::Choice>& choices) const;

 private:
  struct Consideration {
    size_t fact;
    float low;
    float scale;
    Curve curve;
  };
  struct Behavior {
    size_t index;
    float weight;
    std::array<Consideration, UtilityWorkload::kConsiderations> considerations;
  };

  const UtilityWorkload& workload_;
  std::vector<Behavior> behaviors_;
};

}  // namespace wits

#endif  // WITS_LOADTEST_BASELINE_PLAIN_UTILITY_H_
