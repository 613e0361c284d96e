// The system's converter between encodings, which go by their iconv names.
#ifndef WITS_CORE_BASE_ENCODING_H_
#define WITS_CORE_BASE_ENCODING_H_

#include <optional>
#include <string>
#include <string_view>

namespace wits {

// Gives UTF-8 with a mark such as `?` for each byte that means nothing, or
// nothing if `encoding` is unknown.
std::optional<std::string> DecodeAs(std::string_view bytes,
                                    const char* encoding);

#if !defined(_WIN32)
// Gives nothing if `encoding` is unknown or lacks a character.
std::optional<std::string> EncodeAs(std::string_view utf8,
                                    const char* encoding);
#endif

}  // namespace wits

#endif  // WITS_CORE_BASE_ENCODING_H_
