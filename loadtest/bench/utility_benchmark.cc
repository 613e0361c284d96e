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

namespace wits {
namespace {

constexpr size_t kNpcs = 10'000;
constexpr size_t kFacts = 24;
constexpr size_t kBehaviors = 20;
constexpr size_t kConsiderations = 5;

struct PlainConsideration {
  size_t fact;
  double low;
  double high;
  Curve curve;
};

struct PlainBehavior {
  double weight;
  std::array<PlainConsideration, kConsiderations> considerations;
};

// What both sides score: all 17 presets, on facts that stay within their
// ranges.
struct Workload {
  Workload() : npcs(kNpcs) {
    Random random(1);
    for (PlainBehavior& behavior : behaviors) {
      behavior.weight = static_cast<float>(0.5 + random.Uniform());
      for (PlainConsideration& each : behavior.considerations) {
        each = {random.Below(kFacts), -static_cast<double>(random.Below(10)),
                100 + static_cast<double>(random.Below(10)),
                CurvePresets()[random.Below(CurvePresets().size())].curve};
      }
    }
    for (auto& facts : npcs) {
      for (double& fact : facts)
        fact = static_cast<float>(100 * random.Uniform());
    }
  }

  std::array<PlainBehavior, kBehaviors> behaviors;
  std::vector<std::array<double, kFacts>> npcs;
};

double PlainCurve(const Curve& curve, double x) {
  const double m = curve.slope;
  const double k = curve.exponent;
  const double b = curve.yshift;
  const double d = x - curve.xshift;
  switch (curve.type) {
    case CurveType::kLinear:
      return m * d + b;
    case CurveType::kPolynomial:
      return m * std::pow(d, k) + b;
    case CurveType::kLogistic:
      return m / (1 + std::exp(-10 * k * (d - 0.5))) + b;
    case CurveType::kLogit:
      return m * std::log(d / (1 - d)) / 5 + 0.5 + b;
    case CurveType::kNormal:
      return m * std::exp(-30 * k * (d - 0.5) * (d - 0.5)) + b;
    case CurveType::kSine:
      return 0.5 * m * std::sin(2 * std::numbers::pi * d) + 0.5 + b;
  }
  return 0;
}

double PlainScore(const PlainBehavior& behavior,
                  const std::array<double, kFacts>& facts) {
  constexpr double kCompensation = 1 - 1.0 / kConsiderations;
  double score = behavior.weight;
  for (const auto& [fact, low, high, curve] : behavior.considerations) {
    const double x = (std::clamp(facts[fact], low, high) - low) / (high - low);
    const double y = std::clamp(PlainCurve(curve, x), 0.0, 1.0);
    score *= y + (1 - y) * kCompensation * y;
    if (score == 0) break;
  }
  return score;
}

struct Choice {
  size_t behavior = kBehaviors;
  double score = 0;
};

void ChoosePlainly(const Workload& workload, std::vector<Choice>& choices) {
  choices.assign(kNpcs, {});
  for (size_t npc = 0; npc < kNpcs; ++npc) {
    for (size_t behavior = 0; behavior < kBehaviors; ++behavior) {
      const double score =
          PlainScore(workload.behaviors[behavior], workload.npcs[npc]);
      if (score > choices[npc].score) choices[npc] = {behavior, score};
    }
  }
}

// The workload, compiled as a pack's behaviors are.
struct Compiled {
  explicit Compiled(const Workload& workload) {
    for (size_t fact = 0; fact < kFacts; ++fact)
      schema.AddFact({.name = Cat("f", fact)});
    std::vector<BehaviorSpec> specs;
    for (const PlainBehavior& behavior : workload.behaviors) {
      BehaviorSpec spec{.option = {.name = {Cat("b", specs.size())}},
                        .weight = {behavior.weight}};
      for (const auto& [fact, low, high, curve] : behavior.considerations) {
        spec.considerations.push_back(
            {.input = {Cat("f", fact)},
             .range = {static_cast<float>(low), static_cast<float>(high)},
             .curve = curve});
      }
      specs.push_back(spec);
    }
    Diagnostics diagnostics;
    ExprCompiler compiler(schema, expressions, diagnostics);
    utility = UtilityProgram::Compile(specs, options, compiler);
    for (OptionId id = 0; id < kBehaviors; ++id) {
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
      for (FactId fact = 0; fact < kFacts; ++fact) {
        facts_.Write(rows_.back(), kBuiltInFactCount + fact, values[fact]);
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

  const Proposal& choice(size_t npc) const {
    return proposals_.best(rows_[npc]);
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
bool Agree(const Workload& workload, const Engine& engine) {
  constexpr double kTolerance = 1e-5;
  std::vector<Choice> choices;
  ChoosePlainly(workload, choices);
  for (size_t npc = 0; npc < kNpcs; ++npc) {
    const Proposal& chosen = engine.choice(npc);
    if (chosen.option == kNoIndex) return false;
    const double exact =
        PlainScore(workload.behaviors[chosen.option], workload.npcs[npc]);
    if (std::abs(chosen.score - exact) > kTolerance ||
        choices[npc].score - exact > kTolerance) {
      return false;
    }
  }
  return true;
}

void Scalar(benchmark::State& state) {
  const Workload workload;
  std::vector<Choice> choices;
  while (state.KeepRunning()) {
    ChoosePlainly(workload, choices);
    benchmark::DoNotOptimize(choices.data());
  }
  state.SetItemsProcessed(state.iterations() * int64_t{kNpcs});
}

void Simd(benchmark::State& state) {
  const Workload workload;
  Engine engine(workload);
  engine.Choose();
  if (!Agree(workload, engine))
    return state.SkipWithError("the two sides disagree");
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
BENCHMARK(Simd)->Name("Utility/simd")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits
