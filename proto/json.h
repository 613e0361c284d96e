// The protobuf JSON form of the messages, which is what commands read and
// print. Errors are InvalidArgument, on one line.
#ifndef WITS_PROTO_JSON_H_
#define WITS_PROTO_JSON_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

#include "core/facts/tick.h"
#include "wits/messages.h"

namespace wits {

// This and ParseQuery read what StrictJson does, and compose accents.
absl::Status ParseTick(std::string_view json, Tick& tick);

// Reads a MatchRequest: {"facts":{..}}. Keys beside "facts" are ignored, so a
// file of queries may carry the answers that it expects.
absl::Status ParseQuery(std::string_view json, std::vector<NamedValue>& facts);

// One line, without its end. Equal messages give equal bytes.
std::string ToJson(const Decisions& decisions);
std::string ToJson(const Tick& tick);

}  // namespace wits

#endif  // WITS_PROTO_JSON_H_
