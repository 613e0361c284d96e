#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "core/lint/grouping.h"
#include "core/lint/lint.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"

namespace wits {
namespace {

using Json = nlohmann::ordered_json;

Json ToJson(const Diagnostic& diagnostic) {
  return {{"file", diagnostic.file},
          {"line", diagnostic.line},
          {"column", diagnostic.column},
          {"level", NameOf(diagnostic.level)},
          {"message", diagnostic.message}};
}

std::string ToJson(const LoadedPack& loaded,
                   const std::vector<FoldedDiagnostic>& findings) {
  Json report = {{"counts", Json::object()}, {"diagnostics", Json::array()}};
  if (loaded.pack != nullptr) {
    for (const auto& [name, count] : loaded.pack->counts()) {
      report["counts"][std::string(name)] = count;
    }
    report["revision"] = loaded.pack->revision();
  }
  for (const auto& [diagnostic, repeats] : findings) {
    Json& entry = report["diagnostics"].emplace_back(ToJson(diagnostic));
    for (const Diagnostic& each : repeats)
      entry["repeats"].push_back(ToJson(each));
  }
  return report.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// "ok, 1 warning (rules: 40, behaviors: 3)".
std::string Summary(const Pack& pack, size_t warnings) {
  std::string counts;
  for (const auto& [name, count] : pack.counts()) {
    if (count > 0) counts += Cat(counts.empty() ? "" : ", ", name, ": ", count);
  }
  return Cat("ok", warnings > 0 ? ", " + Plural(warnings, "warning") : "",
             counts.empty() ? "" : " (" + counts + ")");
}

struct CheckOptions {
  PackPath pack;
  bool json = false;
  bool all = false;
  bool strict = false;
};

std::vector<FoldedDiagnostic> Ungrouped(const Diagnostics& diagnostics) {
  std::vector<FoldedDiagnostic> findings;
  for (const Diagnostic& each : diagnostics.all()) findings.push_back({each});
  return findings;
}

absl::Status Check(const CheckOptions& options) {
  const LoadedPack loaded = CheckPackOnDisk(*options.pack);
  const std::vector<FoldedDiagnostic> findings =
      options.all ? Ungrouped(loaded.diagnostics)
                  : GroupRepeats(loaded.diagnostics);
  if (options.json) {
    std::cout << ToJson(loaded, findings) << '\n';
  } else {
    for (const FoldedDiagnostic& finding : findings) {
      PrintDiagnostic(loaded, finding.diagnostic, std::cout);
    }
  }
  if (loaded.pack == nullptr) return RefusalOf(loaded);
  const size_t warnings = CountDiagnostics(loaded, Level::kWarning);
  if (options.strict && warnings > 0) {
    return absl::InvalidArgumentError(
        Cat("the pack has ", Plural(warnings, "warning")));
  }
  if (options.json) return absl::OkStatus();
  std::cerr << Summary(*loaded.pack, warnings) << '\n';
  if (findings.size() < warnings) {
    std::cerr << "repeats are grouped; --all lists each\n";
  }
  return absl::OkStatus();
}

}  // namespace

Action DeclareCheck(Flags& flags) {
  auto options = std::make_shared<CheckOptions>();
  flags.Pack(options->pack);
  flags.Switch("--json", options->json, "Print one JSON object");
  flags.Switch("--all", options->all,
               "List each warning, without grouping repeats");
  flags.Switch("--strict", options->strict, "Fail on a warning too");
  return [options] { return Check(*options); };
}

}  // namespace wits
