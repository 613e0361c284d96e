#include "core/base/encoding.h"

#if defined(_WIN32)

#include <charconv>
#include <cstring>
#include <utility>

#include "core/base/text.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace wits {
namespace {

constexpr UINT kUtf16Little = 1200;
constexpr UINT kUtf16Big = 1201;

// Windows knows encodings only by number.
std::optional<UINT> CodePageOf(std::string_view encoding) {
  static constexpr std::pair<std::string_view, UINT> kNamed[] = {
      {"utf8", CP_UTF8}, {"utf16le", kUtf16Little}, {"utf16be", kUtf16Big},
      {"ascii", 20127},  {"usascii", 20127},        {"latin1", 28591},
      {"latin2", 28592}, {"latin9", 28605},         {"macintosh", 10000},
      {"koi8r", 20866},  {"koi8u", 21866},          {"shiftjis", 932},
      {"sjis", 932},     {"eucjp", 20932},          {"euckr", 949},
      {"gbk", 936},      {"gb2312", 936},           {"gb18030", 54936},
      {"big5", 950}};
  static constexpr std::pair<std::string_view, UINT> kNumbered[] = {
      {"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}};

  std::string name = ToLower(encoding);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  for (const auto& [known, page] : kNamed) {
    if (name == known) return page;
  }
  for (const auto& [prefix, first] : kNumbered) {
    if (!name.starts_with(prefix)) continue;
    UINT number = 0;
    const char* const end = name.data() + name.size();
    if (std::from_chars(name.data() + prefix.size(), end, number).ptr == end &&
        number > 0 && IsValidCodePage(first + number)) {
      return first + number;
    }
  }
  return std::nullopt;
}

std::wstring ToWide(std::string_view bytes, UINT page) {
  std::wstring wide(bytes.size(), L'\0');
  if (page != kUtf16Little && page != kUtf16Big) {
    const int size = static_cast<int>(bytes.size());
    wide.resize(
        MultiByteToWideChar(page, 0, bytes.data(), size, wide.data(), size));
    return wide;
  }
  wide.resize(bytes.size() / 2);
  std::memcpy(wide.data(), bytes.data(), wide.size() * 2);
  if (page == kUtf16Big) {
    for (wchar_t& unit : wide)
      unit = static_cast<wchar_t>(unit << 8 | unit >> 8);
  }
  return wide;
}

}  // namespace

std::optional<std::string> DecodeAs(std::string_view bytes,
                                    const char* encoding) {
  const std::optional<UINT> page = CodePageOf(encoding);
  if (!page) return std::nullopt;
  const std::wstring wide = ToWide(bytes, *page);
  std::string text(wide.size() * 3, '\0');
  text.resize(WideCharToMultiByte(
      CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
      static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

}  // namespace wits

#endif
