#ifndef WITS_CORE_EFFECTS_RUNNER_H_
#define WITS_CORE_EFFECTS_RUNNER_H_

#include <span>
#include <utility>
#include <vector>

#include "core/effects/program.h"
#include "core/expr/batch.h"
#include "core/facts/say.h"

namespace wits {

// Takes the pack's own requests for NPCs.
class SpawnQueue {
 public:
  virtual ~SpawnQueue() = default;
  virtual void Request(const Effects::Spawning& spawning, double count,
                       std::span<const NamedValue> memory) = 0;
};

// Carries out `set`, `say`, `signal` and `spawn`, in that order.
class EffectRunner {
 public:
  // The arguments must outlive the runner.
  EffectRunner(Batch& batch, std::vector<Say>& says, SpawnQueue& spawns)
      : batch_(batch),
        facts_(batch.scene().facts),
        says_(says),
        spawns_(spawns) {}

  // Each assignment is worked out for all of `rows` before any is written, so
  // effects that reach others must be given one row at a time. `targets` may
  // be empty.
  void Run(const Effects& effects, std::span<const Row> rows,
           std::span<const Target> targets = {});
  void Run(const Effects& effects, Row row, Target target) {
    if (!effects.empty()) Run(effects, {&row, 1}, {&target, 1});
  }

  // Whether anything was written since the last call.
  bool TakeWritten() { return std::exchange(written_, false); }

 private:
  struct Write {
    Row owner;
    Row about;
    Position value;
  };

  void ListWrites(const Effects::Assignment& assignment);
  void WriteFact(const Effects::Assignment& assignment, const Write& write);
  void WriteRelation(const Effects::Assignment& assignment, const Write& write);
  void Send(const Effects::Signal& signal, size_t lane);
  // Those that are known.
  std::vector<NamedValue> ValuesOf(std::span<const Effects::Named> facts,
                                   size_t lane);

  Batch& batch_;
  FactTable& facts_;
  std::vector<Say>& says_;
  SpawnQueue& spawns_;
  bool written_ = false;
  std::vector<Write> writes_;
  std::vector<Row> listeners_;
};

}  // namespace wits

#endif  // WITS_CORE_EFFECTS_RUNNER_H_
