#include "core/base/unicode.h"

#include <utf8proc.h>

#include <array>

namespace wits {
namespace {

// Negative if `bytes` starts with no valid character.
ptrdiff_t Decode(std::string_view bytes, int32_t& code) {
  return utf8proc_iterate(reinterpret_cast<const uint8_t*>(bytes.data()),
                          std::ssize(bytes), &code);
}

}  // namespace

Character FirstCharacter(std::string_view utf8) {
  int32_t code = 0;
  const ptrdiff_t length = Decode(utf8, code);
  if (length < 0) return {0xFFFD, 1};
  return {code, static_cast<size_t>(length)};
}

bool IsUtf8(std::string_view bytes) {
  for (int32_t code = 0; !bytes.empty();) {
    const ptrdiff_t length = Decode(bytes, code);
    if (length < 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

void AppendCharacter(int32_t code, std::string& utf8) {
  std::array<uint8_t, 4> bytes;
  utf8.append(bytes.data(),
              bytes.data() + utf8proc_encode_char(code, bytes.data()));
}

void AppendDecomposed(int32_t code, std::vector<int32_t>& codes) {
  std::array<int32_t, 4> parts;  // Unicode has no longer one.
  const ptrdiff_t count = utf8proc_decompose_char(
      code, parts.data(), std::ssize(parts), UTF8PROC_DECOMPOSE, nullptr);
  codes.insert(codes.end(), parts.data(), parts.data() + count);
}

}  // namespace wits
