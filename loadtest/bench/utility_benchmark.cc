// Picks the best of 20 behaviors, of 5 considerations each, for 10,000 NPCs.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "benchmark/benchmark.h"
#include "hwy/targets.h"

#include "core/base/exact_math.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/brain/repertoire.h"
#include "core/options/candidates.h"
#include "core/utility/program.h"
#include "loadtest/baseline/plain_utility.h"

namespace wits {
namespace {

using Workload = UtilityWorkload;
using Choices = std::vector<Workload::Choice>;

constexpr size_t kNpcs = Workload::kNpcs;

// The workload, compiled as a pack's behaviors are.
struct Compiled {
  explicit Compiled(const Workload& workload) {
    for (size_t fact = 0; fact < Workload::kFacts; ++fact)
      schema.AddFact({.name = Cat("f", fact)});
    std::vector<BehaviorSpec> specs;
    for (const Workload::Behavior& behavior : workload.behaviors) {
      BehaviorSpec spec{.option = {.name = {Cat("b", specs.size())}},
                        .weight = {behavior.weight}};
      for (const auto& [fact, low, high, curve] : behavior.considerations) {
        spec.considerations.push_back(
            {.input = {Cat("f", fact)}, .range = {low, high}, .curve = curve});
      }
      specs.push_back(spec);
    }
    Diagnostics diagnostics;
    ExprCompiler compiler(schema, expressions, diagnostics);
    utility = UtilityProgram::Compile(specs, options, compiler);
    for (OptionId id = 0; id < Workload::kBehaviors; ++id) {
      repertoire.Add({id, id, utility.weight(id)}, options, compiler.builder());
    }
  }

  Schema schema;
  ExprProgram expressions;
  OptionTable options;
  UtilityProgram utility;
  Repertoire repertoire;
};

// The parts of a session that propose behaviors.
class Engine final : CriterionTester {
 public:
  explicit Engine(const Workload& workload) : pack_(workload) {
    for (const auto& values : workload.npcs) {
      rows_.push_back(facts_.Add(rows_.size() + 1, ""));
      for (FactId fact = 0; fact < Workload::kFacts; ++fact) {
        facts_.Write(rows_.back(), kBuiltInFactCount + fact,
                     double{values[fact]});
      }
    }
    activities_.Resize(facts_.roster().row_count());
  }

  void Choose() {
    const FixedFloatMode mode;
    proposals_.BeginTick();
    for (const Row row : rows_) proposals_.Open(row);
    const Offering& offering = pack_.repertoire.offerings[0];
    candidates_.ForEach(offering, rows_, [&](Batch& batch) {
      pack_.utility.Propose(offering.members, activities_, batch, proposals_);
    });
  }

  Choices choices() const {
    Choices choices;
    for (const Row row : rows_) {
      choices.push_back(
          {proposals_.best(row).option, proposals_.best(row).score});
    }
    return choices;
  }

 private:
  bool Matches(uint32_t /*criterion*/, Row /*speaker*/) override {
    return false;
  }

  Compiled pack_;
  Clock clock_;
  FactTable facts_{pack_.schema};
  SetFinder sets_{facts_};
  EventBoard events_{facts_};
  Places places_;
  Batch batch_{pack_.expressions,
               {clock_, facts_, sets_, events_, places_, *this}};
  Activities activities_{pack_.options, batch_};
  Candidates candidates_{activities_, batch_};
  Proposals proposals_{batch_.scene()};
  std::vector<Row> rows_;
};

// Winners may differ only where their scores are as good as equal.
bool AreRight(const Workload& workload, const Choices& choices) {
  constexpr double kTolerance = 1e-5;
  Choices best;
  ChoosePlainly(workload, best);
  for (size_t npc = 0; npc < kNpcs; ++npc) {
    const auto [behavior, score] = choices[npc];
    if (behavior >= Workload::kBehaviors) return false;
    const double exact =
        ExactScore(workload.behaviors[behavior], workload.npcs[npc]);
    if (std::abs(score - exact) > kTolerance ||
        best[npc].score - exact > kTolerance) {
      return false;
    }
  }
  return true;
}

void Scalar(benchmark::State& state) {
  const Workload workload;
  Choices choices;
  while (state.KeepRunning()) ChoosePlainly(workload, choices);
  state.SetItemsProcessed(state.iterations() * int64_t{kNpcs});
}

void Tuned(benchmark::State& state) {
  const Workload workload;
  const TunedScorer scorer(workload);
  Choices choices;
  scorer.Choose(choices);
  if (!AreRight(workload, choices))
    return state.SkipWithError("a choice is not the best");
  while (state.KeepRunning()) scorer.Choose(choices);
  state.SetItemsProcessed(state.iterations() * int64_t{kNpcs});
}

void Simd(benchmark::State& state) {
  const Workload workload;
  Engine engine(workload);
  engine.Choose();
  if (!AreRight(workload, engine.choices()))
    return state.SkipWithError("a choice is not the best");
  while (state.KeepRunning()) engine.Choose();
  state.SetItemsProcessed(state.iterations() * int64_t{kNpcs});
}

#if HWY_ARCH_X86
// As on a CPU that lacks AVX-512.
void SimdUpToAvx2(benchmark::State& state) {
  hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & ~(HWY_AVX2 - 1));
  Simd(state);
  hwy::SetSupportedTargetsForTest(0);
}
BENCHMARK(SimdUpToAvx2)->Name("Utility/avx2")->Unit(benchmark::kMicrosecond);
#endif

BENCHMARK(Scalar)->Name("Utility/scalar")->Unit(benchmark::kMicrosecond);
BENCHMARK(Tuned)->Name("Utility/tuned")->Unit(benchmark::kMicrosecond);
BENCHMARK(Simd)->Name("Utility/simd")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits
