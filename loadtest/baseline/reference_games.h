#ifndef WITS_LOADTEST_BASELINE_REFERENCE_GAMES_H_
#define WITS_LOADTEST_BASELINE_REFERENCE_GAMES_H_

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/pack/file_source.h"
#include "core/rules/spec.h"
#include "wits/messages.h"

namespace wits {

// A real game, whose scripts and queries are in the reference data.
struct ReferenceGame {
  // `data` is the reference data's "response-rules" folder.
  std::filesystem::path Root(const std::filesystem::path& data) const {
    return data / name / "scripts/talker" / root;
  }

  std::string_view name;
  std::string_view root;
  size_t rules = 0;
};

inline constexpr auto kReferenceGames = std::to_array<ReferenceGame>({
    {"hl2", "response_rules.txt", 217},
    {"tf2", "response_rules.txt", 1586},
    {"l4d2", "terror_player.txt", 9008},
    {"swarm", "response_rules.txt", 599},
    {"ez2", "response_base.txt", 625},
});

// A query, and the answer that the game's own engine gives.
struct ReferenceQuery {
  std::string topic;
  std::vector<NamedValue> facts;  // All texts, the concept among them.
  float score = 0;
  std::vector<std::string> rules;  // In lower case, sorted.
};

std::vector<ReferenceQuery> ReadQueries(const ReferenceGame& game,
                                        const std::filesystem::path& data);

// Reads `root` and its includes for a PlainScan. `files` are those of the
// `scripts` folder, and must outlive the spec.
ResponseSpec ReadScripts(const FileMap& files, std::string_view root);

}  // namespace wits

#endif  // WITS_LOADTEST_BASELINE_REFERENCE_GAMES_H_
