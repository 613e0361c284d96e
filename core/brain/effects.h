#ifndef WITS_CORE_BRAIN_EFFECTS_H_
#define WITS_CORE_BRAIN_EFFECTS_H_

#include <span>
#include <vector>

#include "core/brain/program.h"
#include "core/expr/batch.h"
#include "core/facts/say.h"

namespace wits {

// Carries out `set`, `say` and `signal`.
class EffectRunner {
 public:
  // The arguments must outlive the runner.
  EffectRunner(Batch& batch, std::vector<Say>& says)
      : batch_(batch), says_(says) {}

  // Each assignment is worked out for all of `rows` before any is written, so
  // effects that write the world's facts must be given one row at a time.
  void Run(const Effects& effects, std::span<const Row> rows);

 private:
  void Assign(const Effects::Assignment& assignment, std::span<const Row> rows);

  Batch& batch_;
  std::vector<Say>& says_;
  std::vector<float> values_;
};

}  // namespace wits

#endif  // WITS_CORE_BRAIN_EFFECTS_H_
