#ifndef WITS_CORE_BASE_BYTE_ORDER_MARK_H_
#define WITS_CORE_BASE_BYTE_ORDER_MARK_H_

#include <string>
#include <string_view>

#include "core/base/text.h"

namespace wits {

// U+FEFF in UTF-8. Windows programs put it at the start of a file.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The encoding that a mark at the start of `bytes` declares, or null.
inline const char* MarkedEncoding(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return "UTF-8";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  return nullptr;
}

inline std::string_view WithoutByteOrderMark(std::string_view utf8) {
  if (utf8.starts_with(kByteOrderMark)) {
    utf8.remove_prefix(kByteOrderMark.size());
  }
  return utf8;
}

// A file's contents after its mark: as UTF-8 if the mark declares UTF-16, and
// otherwise as they are.
inline std::string Unmarked(std::string_view bytes) {
  const char* const encoding = MarkedEncoding(bytes);
  const bool wide = encoding != nullptr && !bytes.starts_with(kByteOrderMark);
  if (!wide) return std::string(WithoutByteOrderMark(bytes));
  return std::string(
      WithoutByteOrderMark(ToUtf8(bytes, encoding).value_or("")));
}

}  // namespace wits

#endif  // WITS_CORE_BASE_BYTE_ORDER_MARK_H_
