#include "core/lint/lint.h"

#include "core/lint/checks.h"

namespace wits {
namespace {

// A few seconds of proofs; the largest real scripts need a small part of it.
constexpr size_t kBudgetSteps = 30'000'000;

}  // namespace

LoadedPack WithChecks(LoadedPack loaded, const PackSpecs& specs) {
  if (loaded.pack == nullptr) return loaded;
  const Pack& pack = *loaded.pack;
  Budget budget(kBudgetSteps);
  const Ranges ranges(pack.schema(), pack.expressions());
  Prover prover(pack.schema(), pack.expressions(), ranges, budget);
  const Usage usage(pack);
  const Review review{
      pack, specs, ranges, usage, prover, budget, loaded.diagnostics};
  // The cheap checks come first, so that the others cannot starve them.
  CheckCriteria(review);
  CheckConcepts(review);
  CheckContexts(review);
  CheckSignals(review);
  CheckFacts(review);
  CheckRelations(review);
  CheckFollowUps(review);
  CheckOptions(review);
  CheckPlans(review);
  CheckBrains(review);
  CheckRules(review);
  CheckTranslations(review);  // Last, as it may fill the list of warnings.
  if (budget.exhausted()) {
    loaded.diagnostics.Warning(
        {pack.files().begin()->first},
        "this pack is too intricate to check in full; there may be more that "
        "can never happen");
  }
  return loaded;
}

LoadedPack CheckPack(const FileMap& files) {
  PackSpecs specs;
  return WithChecks(LoadPack(files, {}, &specs), specs);
}

LoadedPack CheckPackOnDisk(const std::filesystem::path& path) {
  PackSpecs specs;
  return WithChecks(LoadPackFromDisk(path, &specs), specs);
}

}  // namespace wits
