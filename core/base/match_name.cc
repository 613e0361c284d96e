#include "core/base/match_name.h"

#include <cstddef>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMostBytes = 100;

bool HasControlCharacter(std::string_view utf8) {
  unsigned char before = 0;
  for (const unsigned char byte : utf8) {
    // The last test is for U+0080 to U+009F.
    if (byte < ' ' || byte == 0x7F || (before == 0xC2 && byte < 0xA0)) {
      return true;
    }
    before = byte;
  }
  return false;
}

}  // namespace

absl::Status CheckMatchName(std::string_view name) {
  if (name.size() > kMostBytes) {
    return absl::InvalidArgumentError(Cat("the match's name has ", name.size(),
                                          " bytes, and may have ", kMostBytes));
  }
  if (ToUtf8(name) != name) {
    return absl::InvalidArgumentError("the match's name is not UTF-8");
  }
  if (HasControlCharacter(name)) {
    return absl::InvalidArgumentError(
        "the match's name has a control character, such as a line break");
  }
  return absl::OkStatus();
}

}  // namespace wits
