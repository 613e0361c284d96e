#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "core/session/matcher.h"
#include "proto/json.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/packs.h"

namespace wits {
namespace {

// Unlike protobuf's JSON, this keeps a zero score and an empty list.
std::string ToJson(const MatchResult& best) {
  nlohmann::json rules = nlohmann::json::array();
  for (const std::string_view rule : best.rules) {
    rules.push_back(ToUtf8(rule).value_or(""));
  }
  return Cat(R"({"score":)", FormatNumber(best.score), R"(,"rules":)",
             rules.dump(), "}");
}

struct MatchOptions {
  PackPath pack;
  size_t max_line_bytes = kDefaultLineBytes;
};

absl::Status Match(const MatchOptions& options) {
  const auto pack = OpenPack(options.pack);
  if (!pack.ok()) return pack.status();
  Matcher matcher(**pack);
  std::vector<NamedValue> facts;
  return AnswerLines(std::cin, std::cout, options.max_line_bytes,
                     [&](std::string_view line) -> absl::StatusOr<std::string> {
                       if (auto status = ParseQuery(line, facts);
                           !status.ok()) {
                         return status;
                       }
                       return ToJson(matcher.Match(facts));
                     });
}

}  // namespace

Action DeclareMatch(Flags& flags) {
  auto options = std::make_shared<MatchOptions>();
  flags.Pack(options->pack);
  flags.MessageLimit(options->max_line_bytes, "Size of one line");
  return [options] { return Match(*options); };
}

}  // namespace wits
