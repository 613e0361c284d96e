#include "server/access/secret_files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMaxFileBytes = size_t{4} << 20;

// gRPC refuses a call whose headers pass 8 KB.
constexpr size_t kMaxTokenBytes = 4096;

}  // namespace

absl::Status UnusableFile(const std::string& path, std::string_view why) {
  return absl::InvalidArgumentError(Cat("cannot use ", path, ": ", why));
}

absl::StatusOr<std::string> ReadSecretFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 4096> chunk;
  while (file) {
    file.read(chunk.data(), chunk.size());
    text.append(chunk.data(), file.gcount());
    if (text.size() > kMaxFileBytes) {
      return UnusableFile(path, "it is larger than 4 MB");
    }
  }
  if (!file.eof()) return UnusableFile(path, std::strerror(errno));
  return Unmarked(text);
}

absl::StatusOr<std::vector<std::string>> ReadTokenFile(
    const std::string& path) {
  const absl::StatusOr<std::string> text = ReadSecretFile(path);
  if (!text.ok()) return text.status();
  std::vector<std::string> tokens;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(*text, '\n')) {
    ++number;
    const absl::string_view token = absl::StripAsciiWhitespace(line);
    if (token.size() > kMaxTokenBytes ||
        !std::ranges::all_of(token, absl::ascii_isgraph)) {
      return UnusableFile(
          path, Cat("line ", number, " is not a token: up to ", kMaxTokenBytes,
                    " ASCII letters, digits and signs, with no spaces"));
    }
    if (!token.empty()) tokens.emplace_back(token);
  }
  if (tokens.empty()) return UnusableFile(path, "it holds no token");
  return tokens;
}

}  // namespace wits
