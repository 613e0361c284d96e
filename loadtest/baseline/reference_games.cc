#include "loadtest/baseline/reference_games.h"

#include <fstream>

#include "nlohmann/json.hpp"

#include "core/scripts/script_reader.h"

namespace wits {
namespace {

class FilesInMemory : public ScriptFiles {
 public:
  explicit FilesInMemory(const FileMap& files) : files_(files) {}

  absl::StatusOr<ScriptFile> Open(std::string_view path) override {
    for (const auto& [name, contents] : files_) {
      if (EqualsIgnoringCase(name, path)) return ScriptFile{name, contents};
    }
    return absl::NotFoundError("no such script");
  }

 private:
  const FileMap& files_;
};

}  // namespace

std::vector<ReferenceQuery> ReadQueries(const ReferenceGame& game,
                                        const std::filesystem::path& data) {
  std::vector<ReferenceQuery> queries;
  std::ifstream file(data / game.name / "queries.jsonl");
  for (std::string line; std::getline(file, line);) {
    const auto json = nlohmann::ordered_json::parse(line);
    ReferenceQuery& query = queries.emplace_back();
    for (const auto& fact : json.at("facts").items()) {
      const auto text = fact.value().get<std::string>();
      query.facts.push_back({fact.key(), text});
      if (EqualsIgnoringCase(fact.key(), kConceptKey)) query.topic = text;
    }
    json.at("score").get_to(query.score);
    json.at("rules").get_to(query.rules);
  }
  return queries;
}

ResponseSpec ReadScripts(const FileMap& files, std::string_view root) {
  ResponseSpec spec;
  Diagnostics ignored;
  FilesInMemory source(files);
  ScriptReader(spec, ignored).Read(source.Open(root).value(), source);
  return spec;
}

}  // namespace wits
