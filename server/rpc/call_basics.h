#ifndef WITS_SERVER_RPC_CALL_BASICS_H_
#define WITS_SERVER_RPC_CALL_BASICS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"

#include "core/base/text.h"
#include "server/log.h"
#include "server/rpc/options.h"

// What streams and single calls share.

namespace wits {

// Requests arrive as bytes. Left to parse them, gRPC would allocate without
// bound, and report a broken one as the end of the stream. This moves one into
// `whole`, which the result points into.
inline absl::StatusOr<std::string_view> BytesOf(grpc::ByteBuffer& request,
                                                const RpcOptions& options,
                                                grpc::Slice& whole) {
  if (request.Length() > options.max_message_bytes) {
    return absl::ResourceExhaustedError(Cat("the message is longer than ",
                                            options.max_message_bytes >> 20,
                                            " MB; raise --max-message-mb"));
  }
  if (!request.TrySingleSlice(&whole).ok() &&
      !request.DumpToSingleSlice(&whole).ok()) {
    return absl::InvalidArgumentError("the message cannot be read");
  }
  request.Clear();
  return std::string_view(reinterpret_cast<const char*>(whole.begin()),
                          whole.size());
}

inline grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

inline void LogRefusal(std::string_view method,
                       const grpc::ServerContext& context,
                       const absl::Status& why) {
  Log(Severity::kWarning, "call refused",
      {{"method", method},
       {"peer", context.peer()},
       {"detail", std::string(why.message())}});
}

}  // namespace wits

#endif  // WITS_SERVER_RPC_CALL_BASICS_H_
