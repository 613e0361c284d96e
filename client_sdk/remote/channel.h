#ifndef WITS_CLIENT_SDK_REMOTE_CHANNEL_H_
#define WITS_CLIENT_SDK_REMOTE_CHANNEL_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "wits/client.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace wits::sdk {

// The addresses that `options` list, or what is wrong with any option.
absl::StatusOr<std::vector<std::string>> CheckedAddresses(
    const RemoteOptions& options);

// A new connection to `target`, one of the replicas that `address` stands for.
std::shared_ptr<grpc::Channel> MakeChannel(const std::string& target,
                                           const std::string& address,
                                           const RemoteOptions& options);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_CHANNEL_H_
