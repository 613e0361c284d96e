#include "core/pack/path_text.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {

#if defined(_WIN32)

// Both go through ToUtf8, since std::filesystem throws at what is not Unicode.
std::filesystem::path ToPath(std::string_view text) {
  const std::string utf8 = ToUtf8(text).value_or("");
  return std::u8string(utf8.begin(), utf8.end());
}

std::string PathText(const std::filesystem::path& path) {
  std::wstring wide = path.native();
  std::ranges::replace(wide, L'\\', L'/');
  return ToUtf8({reinterpret_cast<const char*>(wide.data()), wide.size() * 2},
                "UTF-16LE")
      .value_or("");
}

#else

std::filesystem::path ToPath(std::string_view text) { return text; }

std::string PathText(const std::filesystem::path& path) { return path; }

#endif

}  // namespace wits
