// The one call of the C ABI that needs gRPC.
#include <utility>

#include "client_sdk/c/handles.h"
#include "client_sdk/c/options.h"
#include "wits/wits.h"

wits_result wits_connect(uint32_t abi_version,
                         const wits_remote_options* remote,
                         const wits_match_options* match,
                         wits_client** client) {
  const auto connect = [&](wits_client& handle) -> wits_result {
    const auto where = wits::c::Read(remote, handle);
    auto options = wits::c::Read(match, handle);
    if (!where || !options) return WITS_BAD_ARGUMENT;
    handle.client = wits::Client::Connect(*where, *std::move(options));
    return WITS_OK;
  };
  return wits::c::Create(abi_version, client, connect);
}
