#ifndef WITS_SERVER_EDITING_TEXT_FILE_H_
#define WITS_SERVER_EDITING_TEXT_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

// Between a file's bytes and the text that an editor shows. `encoding` is as
// for ToUtf8, and a byte order mark overrules it.
namespace wits {

// As UTF-8 with lines that end in LF, and without a byte order mark.
std::string DecodeText(std::string_view bytes, const char* encoding);

// `text` in the encoding of `original`, with its byte order mark. A line that
// was there keeps its line end, and a new one gets the most common. Fails if
// the encoding lacks one of the characters.
absl::StatusOr<std::string> EncodeLike(std::string_view original,
                                       const char* encoding,
                                       std::string_view text);

}  // namespace wits

#endif  // WITS_SERVER_EDITING_TEXT_FILE_H_
