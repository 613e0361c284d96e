#ifndef WITS_CORE_BASE_UNICODE_H_
#define WITS_CORE_BASE_UNICODE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wits {

struct Character {
  int32_t code = 0;
  size_t length = 0;  // In bytes.
};

// A byte that starts no valid character gives U+FFFD, with a length of one.
Character FirstCharacter(std::string_view utf8);

bool IsUtf8(std::string_view bytes);

void AppendCharacter(int32_t code, std::string& utf8);

// Appends the letter and then the accents that `code` is made of.
void AppendDecomposed(int32_t code, std::vector<int32_t>& codes);

}  // namespace wits

#endif  // WITS_CORE_BASE_UNICODE_H_
