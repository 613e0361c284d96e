#include "server/scenarios/reader.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/numbers.h"

#include "core/base/text.h"
#include "core/pack/pack_files.h"
#include "core/pack/yaml_reader.h"
#include "core/session/session.h"
#include "server/scenarios/cast.h"
#include "server/scenarios/step_reader.h"
#include "server/scenarios/vocabulary.h"

namespace wits {
namespace {

constexpr uint32_t kSeedsForShares = 1000;
constexpr uint32_t kMostSeeds = 100'000;
constexpr size_t kMostTicks = 10'000'000;

bool HasShare(const ScenarioStep& step) {
  return std::ranges::any_of(step.expectations, [](const Expectation& each) {
    return each.share.has_value();
  });
}

void CheckShare(const Expectation& expectation, uint32_t seeds,
                Diagnostics& diagnostics) {
  if (!expectation.share || !expectation.share->approximate) return;
  const Share bounds = expectation.share->Over(seeds);
  if (bounds.least > 0 && bounds.most < 1) return;
  const double rare =
      std::min(expectation.share->least, 1 - expectation.share->least);
  diagnostics.Warning(
      expectation.pos,
      Cat("with 'seeds: ", seeds, "' this share cannot be told from ",
          bounds.least > 0 ? "always" : "never", "; it needs ",
          std::ceil(16 * (1 - rare) / rare) + 1, " seeds"));
}

void CheckWhole(const Scenario& scenario, Diagnostics& diagnostics) {
  double ticks = 0;
  size_t expectations = 0;
  for (const ScenarioStep& step : scenario.steps) {
    ticks += static_cast<double>(step.ticks) * scenario.seeds;
    expectations += step.expectations.size();
    for (const Expectation& expectation : step.expectations)
      CheckShare(expectation, scenario.seeds, diagnostics);
  }
  if (ticks > kMostTicks) {
    diagnostics.Error(scenario.name.pos,
                      Cat("a scenario may run ", kMostTicks,
                          " ticks over all its seeds; lengthen 'tick', or "
                          "lower 'seeds' or 'wait'"));
  }
  if (expectations == 0 && !scenario.steps.empty()) {
    diagnostics.Warning(
        scenario.name.pos,
        Cat(Quoted(scenario.name.text), " has no step with 'expect'"),
        {"no-expectation", scenario.name.text});
  }
}

// Gives the entities that are there once its tick has been played.
std::set<EntityId> ReadMoment(const YamlNode& node, const Pack& pack,
                              YamlReader& reader, Scenario& scenario) {
  // The session does not outlive this call.
  const std::shared_ptr<const Pack> lent(&pack, [](const Pack*) {});
  absl::StatusOr<SavedMoment> moment = DecodeMoment(node.text);
  absl::StatusOr<Session> session =
      moment.ok() ? Session::Load(lent, moment->checkpoint) : moment.status();
  Decisions decisions;
  const absl::Status status =
      session.ok() ? session->Step(moment->tick, decisions) : session.status();
  if (!status.ok()) {
    reader.diagnostics().Error(
        node.key.pos, Cat("cannot start from 'moment': ", status.message()));
    return {};
  }
  scenario.moment = *std::move(moment);
  std::set<EntityId> present;
  for (const EntitySummary& entity : session->View()) present.insert(entity.id);
  return present;
}

Scenario ReadScenario(const YamlNode& node, const Pack& pack,
                      const Vocabulary& words, YamlReader& reader) {
  const Fields fields(reader, node, "a scenario",
                      {"steps", "seed", "seeds", "tick", "language", "moment"});
  Scenario scenario{.name = node.key};
  if (const YamlNode* seed = fields.Find("seed");
      seed != nullptr && !absl::SimpleAtoi(seed->text, &scenario.seed)) {
    reader.Expected(*seed, "a whole number that fits 64 bits");
  }
  fields.Read("language", scenario.language);
  const Translations& translations = pack.responses().translations();
  if (!scenario.language.empty() &&
      translations.Fallbacks(scenario.language).empty()) {
    reader.Expected(*fields.Find("language"), "a language of the pack",
                    DidYouMean(scenario.language, translations.tags().names()));
  }
  fields.Read("tick", scenario.tick);
  if (scenario.tick == 0) {
    reader.Expected(*fields.Find("tick"), "a time above 0");
    scenario.tick = Scenario().tick;
  }

  const std::span<const YamlNode> steps = fields.List("steps");
  if (const YamlNode* key = fields.Require("steps"); key && steps.empty())
    reader.diagnostics().Error(key->key.pos, "'steps' needs a step");
  std::set<EntityId> present;
  const YamlNode* moment = fields.Find("moment");
  if (moment != nullptr) {
    present = ReadMoment(*moment, pack, reader, scenario);
    if (!scenario.moment) return scenario;
  }
  const Cast cast(FindEntrances(steps, reader), std::move(present), reader);
  scenario.entity_names = cast.names();
  for (size_t i = 0; i < steps.size(); ++i) {
    scenario.steps.push_back(
        ReadStep(steps[i], scenario.tick, {pack, words, cast, reader, i}));
  }

  if (const YamlNode* seeds = fields.Find("seeds")) {
    scenario.seeds = reader.Count(*seeds, 1, kMostSeeds).value_or(1);
  } else if (std::ranges::any_of(scenario.steps, HasShare)) {
    scenario.seeds = kSeedsForShares;
  }
  if (moment != nullptr && (scenario.seed != 0 || scenario.seeds != 1)) {
    reader.diagnostics().Error(moment->key.pos,
                               "a 'moment' has its own seed, so it cannot go "
                               "with 'seed', 'seeds' or 'share'");
  }
  CheckWhole(scenario, reader.diagnostics());
  return scenario;
}

}  // namespace

FileMap ReadScenarioFiles(FileSource& source, Diagnostics& diagnostics) {
  FileMap files;
  PackFiles(source, files, diagnostics).ReadTests();
  return files;
}

std::vector<Scenario> ReadScenarios(const FileMap& files, const Pack& pack,
                                    Diagnostics& diagnostics) {
  const Vocabulary words(pack);
  YamlReader reader(diagnostics);
  std::vector<Scenario> scenarios;
  ValueCounter values;
  for (const auto& [path, contents] : files) {
    const YamlNode root = ParseYaml(path, contents, diagnostics);
    if (!values.Admit(root, diagnostics)) break;
    const Fields fields(reader, root, "a file of scenarios", {"scenarios"});
    for (const YamlNode& node : fields.Map("scenarios"))
      scenarios.push_back(ReadScenario(node, pack, words, reader));
  }
  return scenarios;
}

}  // namespace wits
