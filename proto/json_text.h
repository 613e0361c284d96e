// JSON as people and their tools write it, before protobuf parses it.
#ifndef WITS_PROTO_JSON_TEXT_H_
#define WITS_PROTO_JSON_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// The first token of `json`, which is not empty: quoted text, a word, a number,
// a space or a mark. Text that is never closed runs to the end.
std::string_view FirstJsonToken(std::string_view json);

bool IsJsonSpace(std::string_view token);

// `json` in the form that protobuf reads: in UTF-8, with
// plain quotes and spaces, and the names of fields in lower case. Refuses what
// protobuf would misread, and nesting past the limit.
absl::StatusOr<std::string> StrictJson(std::string_view json);

}  // namespace wits

#endif  // WITS_PROTO_JSON_TEXT_H_
