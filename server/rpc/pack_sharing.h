// Who is given the pack's files, and in what form.
#ifndef WITS_SERVER_RPC_PACK_SHARING_H_
#define WITS_SERVER_RPC_PACK_SHARING_H_

#include <optional>
#include <string>
#include <string_view>

#include "server/rpc/options.h"

namespace wits {

class Pack;

namespace v1 {
class PackSource;
}  // namespace v1

// Reads --share-pack. Returns what was expected instead, or else nothing.
std::optional<std::string> ReadPackSharing(PackSharing& sharing,
                                           std::string_view word);

// What to tell a client that may not have them, or else nothing. `forwarded`
// says that its call came through a proxy.
std::string_view WhyPackIsWithheld(const RpcOptions& options, bool forwarded);

void Encode(const Pack& pack, v1::PackSource& message);

}  // namespace wits

#endif  // WITS_SERVER_RPC_PACK_SHARING_H_
