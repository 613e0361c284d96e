#include <algorithm>
#include <chrono>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "core/pack/disk_source.h"
#include "core/pack/pack_specs.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/save_file.h"
#include "server/scenarios/junit.h"
#include "server/scenarios/reader.h"
#include "server/scenarios/runner.h"
#include "server/scenarios/yaml_text.h"

namespace wits {
namespace {

constexpr size_t kUnreachedShown = 20;

struct TestOptions {
  PackPath pack;
  std::string only;
  std::optional<std::string> junit;
  bool all_unreached = false;
};

// One run of a pack's scenarios.
class PackTest {
 public:
  explicit PackTest(const TestOptions& options)
      : options_(options), loaded_(LoadPackFromDisk(*options.pack, &specs_)) {}

  absl::Status Run() {
    if (auto status = RequirePack(loaded_); !status.ok()) return status;
    const absl::StatusOr<std::vector<Scenario>> scenarios = Select();
    if (!scenarios.ok()) return scenarios.status();
    Coverage coverage(*loaded_.pack, specs_.npcs);
    size_t failed = 0;
    for (const Scenario& scenario : *scenarios)
      failed += Passes(scenario, coverage) ? 0 : 1;
    if (options_.only.empty()) PrintGaps(coverage);
    if (failed == 0) {
      std::cout << Plural(scenarios->size(), "scenario") << " passed\n";
      return absl::OkStatus();
    }
    return absl::FailedPreconditionError(
        Cat(failed, " of ", Plural(scenarios->size(), "scenario"), " failed"));
  }

  std::string Junit() const {
    return ToJunitXml(results_, loaded_.pack ? mistakes_ : loaded_.diagnostics);
  }

 private:
  absl::StatusOr<std::vector<Scenario>> Select() {
    DiskSource source(loaded_.folder);
    files_ = ReadScenarioFiles(source, mistakes_);
    std::vector<Scenario> scenarios =
        ReadScenarios(files_, *loaded_.pack, mistakes_);
    for (const Diagnostic& mistake : mistakes_.all())
      PrintDiagnostic(loaded_, mistake, std::cerr);
    if (mistakes_.errors() > 0) {
      const auto errors = std::ranges::count(mistakes_.all(), Level::kError,
                                             &Diagnostic::level);
      return absl::InvalidArgumentError(Cat(
          "the scenarios have ", Plural(errors, "error"), "; none was run"));
    }
    if (scenarios.empty()) {
      return absl::NotFoundError(
          "the pack has no scenarios; they go in its tests/ folder, in *.yaml");
    }
    const std::string wanted = ToLower(options_.only);
    std::erase_if(scenarios, [&](const Scenario& scenario) {
      return ToLower(scenario.name.text).find(wanted) == std::string::npos;
    });
    if (!scenarios.empty()) return scenarios;
    return absl::NotFoundError(
        Cat("no scenario's name holds ", Quoted(options_.only)));
  }

  bool Passes(const Scenario& scenario, Coverage& coverage) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Failure> failures =
        RunScenario(loaded_.pack, scenario, &coverage);
    const std::chrono::duration<double> took =
        std::chrono::steady_clock::now() - start;
    results_.push_back({scenario.name, failures, took.count()});
    std::cout << (failures.empty() ? "ok    " : "FAIL  ")
              << Printable(scenario.name.text) << '\n';
    for (const auto& [pos, message, explanation] : failures) {
      PrintDiagnostic(loaded_,
                      {std::string(pos.file), pos.line, pos.column,
                       Level::kError, Printable(message)},
                      std::cout);
      for (const absl::string_view line :
           absl::StrSplit(explanation, '\n', absl::SkipEmpty())) {
        std::cout << "      " << Printable({line.data(), line.size()}) << '\n';
      }
    }
    std::cout.flush();
    return failures.empty();
  }

  void PrintGaps(const Coverage& coverage) const {
    const std::vector<Coverage::Gap> gaps = coverage.Gaps();
    if (!gaps.empty()) std::cout << "Not reached:\n";
    for (const auto& [kind, total, unreached] : gaps) {
      const size_t shown = options_.all_unreached
                               ? unreached.size()
                               : std::min(unreached.size(), kUnreachedShown);
      std::cout << "  " << kind << " (" << unreached.size() << " of " << total
                << "): "
                << Printable(
                       absl::StrJoin(std::span(unreached).first(shown), ", "))
                << (shown < unreached.size()
                        ? " and more; --unreached lists them all\n"
                        : "\n");
    }
  }

  const TestOptions& options_;
  PackSpecs specs_;
  const LoadedPack loaded_;
  FileMap files_;
  Diagnostics mistakes_;
  std::vector<ScenarioResult> results_;
};

absl::Status Test(const TestOptions& options) {
  PackTest test(options);
  absl::Status status = test.Run();
  if (!options.junit) return status;
  const absl::Status saved = WriteSaveFile(*options.junit, test.Junit());
  return saved.ok() ? status : saved;
}

}  // namespace

Action DeclareTest(Flags& flags) {
  auto options = std::make_shared<TestOptions>();
  flags.Pack(options->pack);
  flags.Text("--only", "TEXT", options->only,
             "Run the scenarios whose names hold this");
  flags.Path("--junit", options->junit, "Also write the results as JUnit XML");
  flags.Switch("--unreached", options->all_unreached,
               "List all that no scenario reached, however much");
  return [options] { return Test(*options); };
}

}  // namespace wits
