#ifndef WITS_CORE_BASE_CONTROL_CHARACTERS_H_
#define WITS_CORE_BASE_CONTROL_CHARACTERS_H_

#include <algorithm>
#include <string_view>

namespace wits {

// No writer means U+0080 to U+009F. They are what the curly quotes and dashes
// of Windows-1252 become when they are read as Latin-1.
inline bool HasC1Control(std::string_view utf8) {
  return std::ranges::adjacent_find(utf8, [](char lead, char next) {
           return lead == '\xC2' && static_cast<unsigned char>(next) < 0xA0;
         }) != utf8.end();
}

}  // namespace wits

#endif  // WITS_CORE_BASE_CONTROL_CHARACTERS_H_
