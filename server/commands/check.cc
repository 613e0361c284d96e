#include <iostream>
#include <memory>
#include <string>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"

namespace wits {
namespace {

using Json = nlohmann::ordered_json;

std::string ToJson(const LoadedPack& loaded) {
  Json report = {{"counts", Json::object()}, {"diagnostics", Json::array()}};
  if (loaded.pack != nullptr) {
    for (const auto& [name, count] : loaded.pack->counts()) {
      report["counts"][std::string(name)] = count;
    }
    report["revision"] = loaded.pack->revision();
  }
  for (const Diagnostic& diagnostic : loaded.diagnostics.all()) {
    report["diagnostics"].push_back({{"file", diagnostic.file},
                                     {"line", diagnostic.line},
                                     {"column", diagnostic.column},
                                     {"level", NameOf(diagnostic.level)},
                                     {"message", diagnostic.message}});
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
};

absl::Status Check(const CheckOptions& options) {
  const LoadedPack loaded = LoadPackAt(options.pack);
  if (options.json) {
    std::cout << ToJson(loaded) << '\n';
  } else {
    for (const Diagnostic& diagnostic : loaded.diagnostics.all()) {
      PrintDiagnostic(loaded, diagnostic, std::cout);
    }
  }
  if (!std::cout.flush()) return absl::DataLossError("cannot write the report");
  if (loaded.pack == nullptr) return RefusalOf(loaded);
  if (!options.json) {
    std::cerr << Summary(*loaded.pack,
                         CountDiagnostics(loaded, Level::kWarning))
              << '\n';
  }
  return absl::OkStatus();
}

}  // namespace

Action DeclareCheck(Flags& flags) {
  auto options = std::make_shared<CheckOptions>();
  flags.Pack(options->pack);
  flags.Switch("--json", options->json, "Print one JSON object");
  return [options] { return Check(*options); };
}

}  // namespace wits
