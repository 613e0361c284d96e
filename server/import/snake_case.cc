#include "server/import/snake_case.h"

#include <utf8proc.h>

#include <cstdint>
#include <vector>

#include "absl/strings/ascii.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace wits {
namespace {

// Keeps file names and expressions within their limits.
constexpr size_t kMostNameBytes = 120;

std::vector<int32_t> Characters(std::string_view text) {
  std::vector<int32_t> characters;
  while (!text.empty()) {
    const Character first = FirstCharacter(text);
    characters.push_back(first.code);
    text.remove_prefix(first.length);
  }
  return characters;
}

int32_t WithoutAccents(int32_t letter) {
  std::vector<int32_t> parts;
  AppendDecomposed(letter, parts);
  return parts[0] < 0x80 ? parts[0] : letter;
}

// Unicode's class: L for a letter, M for a mark, N for a number, and so on.
char ClassOf(int32_t character) {
  return utf8proc_category_string(character)[0];
}

bool IsLetterOrDigit(int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return ClassOf(character) == 'L' || category == UTF8PROC_CATEGORY_ND ||
         category == UTF8PROC_CATEGORY_NL;
}

bool IsUpper(int32_t letter) { return utf8proc_tolower(letter) != letter; }
bool IsLower(int32_t letter) { return utf8proc_toupper(letter) != letter; }

// The B of "FallBack", and the P of "NPCPanic".
bool StartsWord(const std::vector<int32_t>& text, size_t i) {
  if (i == 0 || !IsUpper(text[i])) return false;
  return IsLower(text[i - 1]) || (i + 1 < text.size() && IsLower(text[i + 1]));
}

}  // namespace

std::string SnakeCase(std::string_view text) {
  const std::vector<int32_t> characters =
      Characters(Prefix(text, kMostNameBytes));
  std::string name;
  bool gap = false;
  for (size_t i = 0; i < characters.size(); ++i) {
    const int32_t each = characters[i];
    if (each == '\'' || each == u'’') continue;
    if (ClassOf(each) == 'M') {
      if (!gap && !name.empty() && !absl::ascii_isascii(name.back()))
        AppendCharacter(each, name);
    } else if (IsLetterOrDigit(each)) {
      if ((gap || StartsWord(characters, i)) && !name.empty()) name += '_';
      AppendCharacter(WithoutAccents(utf8proc_tolower(each)), name);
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
