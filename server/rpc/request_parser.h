#ifndef WITS_SERVER_RPC_REQUEST_PARSER_H_
#define WITS_SERVER_RPC_REQUEST_PARSER_H_

#include <string_view>

#include "absl/status/status.h"

#include "core/facts/limits.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace wits {

// Replaces `request` with what `bytes` hold. Parsing can take a hundred times
// the memory of the bytes, so a request that would outgrow a whole session is
// refused first.
absl::Status ParseRequest(std::string_view bytes, const Limits& limits,
                          google::protobuf::Message& request);

}  // namespace wits

#endif  // WITS_SERVER_RPC_REQUEST_PARSER_H_
