#include "server/import/snake_case.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

#include <array>
#include <cstdint>
#include <vector>

#include "absl/strings/ascii.h"

#include "core/base/text.h"

namespace wits {
namespace {

// Keeps file names and expressions within their limits.
constexpr size_t kMostNameBytes = 120;

std::vector<ucs4_t> Characters(std::string_view text) {
  const std::vector<uint8_t> bytes(text.begin(), text.end());
  std::vector<ucs4_t> characters;
  for (size_t at = 0; at < bytes.size();)
    at += u8_mbtouc(&characters.emplace_back(), &bytes[at], bytes.size() - at);
  return characters;
}

ucs4_t WithoutAccents(ucs4_t letter) {
  std::array<ucs4_t, UC_DECOMPOSITION_MAX_LENGTH> parts{letter};
  while (uc_canonical_decomposition(parts[0], parts.data()) > 0) {
  }
  return parts[0] < 0x80 ? parts[0] : letter;
}

void Append(ucs4_t character, std::string& text) {
  std::array<uint8_t, 6> bytes;
  const int size = u8_uctomb(bytes.data(), character, bytes.size());
  if (size > 0) text.append(bytes.begin(), bytes.begin() + size);
}

// The B of "FallBack", and the P of "NPCPanic".
bool StartsWord(const std::vector<ucs4_t>& text, size_t i) {
  if (i == 0 || !uc_is_upper(text[i])) return false;
  return uc_is_lower(text[i - 1]) ||
         (i + 1 < text.size() && uc_is_lower(text[i + 1]));
}

}  // namespace

std::string SnakeCase(std::string_view text) {
  const std::vector<ucs4_t> characters =
      Characters(Prefix(text, kMostNameBytes));
  std::string name;
  bool gap = false;
  for (size_t i = 0; i < characters.size(); ++i) {
    const ucs4_t each = characters[i];
    if (each == '\'' || each == U'’') continue;
    if (uc_is_general_category_withtable(each, UC_CATEGORY_MASK_M)) {
      if (!gap && !name.empty() && !absl::ascii_isascii(name.back()))
        Append(each, name);
    } else if (uc_is_alnum(each)) {
      if ((gap || StartsWord(characters, i)) && !name.empty()) name += '_';
      Append(WithoutAccents(uc_tolower(each)), name);
      gap = false;
    } else {
      gap = true;
    }
  }
  return name;
}

std::string UniqueNames::Take(std::string_view text) {
  std::string stem = SnakeCase(text);
  if (stem.empty()) stem = kind_;
  if (absl::ascii_isdigit(stem[0])) stem = Cat(kind_, "_", stem);
  std::string name = stem;
  while (!suffixes_.try_emplace(name, 1).second)
    name = Cat(stem, "_", ++suffixes_[stem]);
  return name;
}

}  // namespace wits
