#ifndef WITS_CORE_BASE_WINDOWS_TEXT_H_
#define WITS_CORE_BASE_WINDOWS_TEXT_H_

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/base/typed_text.h"

namespace wits {

// What a Windows program saved `bytes` in: UTF-8, or else its code page. That
// is `stated`, and by default Windows-1252.
inline const char* WindowsEncodingOf(std::string_view bytes,
                                     const char* stated) {
  if (ToUtf8(bytes, "UTF-8") == bytes) return "UTF-8";
  return std::string_view(stated) == kDefaultEncoding ? "windows-1252" : stated;
}

// The same bytes as UTF-8.
inline std::string FromWindows(std::string_view bytes, const char* stated) {
  if (IsAscii(bytes)) return std::string(bytes);
  return ToUtf8(bytes, WindowsEncodingOf(bytes, stated)).value_or("");
}

}  // namespace wits

#endif  // WITS_CORE_BASE_WINDOWS_TEXT_H_
