#include "client_sdk/remote/channel.h"

#include <algorithm>
#include <climits>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

#include "core/base/text.h"

namespace wits::sdk {
namespace {

bool HasHostAndPort(std::string_view address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  return colon != std::string_view::npos && colon > 0 &&
         address.find_first_of("/ ") == std::string_view::npos &&
         absl::SimpleAtoi(ToAbsl(address.substr(colon + 1)), &port) &&
         port <= UINT16_MAX;
}

std::shared_ptr<grpc::ChannelCredentials> CredentialsFor(
    const TlsOptions& tls) {
  if (!tls.enabled && tls.ca.empty() && tls.key.empty() &&
      tls.server_name.empty()) {
    return grpc::InsecureChannelCredentials();
  }
  return grpc::SslCredentials({.pem_root_certs = tls.ca,
                               .pem_private_key = tls.key,
                               .pem_cert_chain = tls.certificate});
}

}  // namespace

absl::StatusOr<std::vector<std::string>> CheckedAddresses(
    const RemoteOptions& options) {
  if (!std::ranges::all_of(Trim(options.token), absl::ascii_isgraph)) {
    return absl::InvalidArgumentError(
        "the token may hold only ASCII letters, digits and signs");
  }
  if (options.tls.certificate.empty() != options.tls.key.empty()) {
    return absl::InvalidArgumentError(
        "tls.certificate and tls.key must be set together");
  }
  std::vector<std::string> addresses = absl::StrSplit(options.address, ',');
  for (std::string& address : addresses) {
    absl::StripAsciiWhitespace(&address);
    if (!HasHostAndPort(address)) {
      return absl::InvalidArgumentError(
          Cat("the address ", Quoted(address),
              " is not HOST:PORT, such as 127.0.0.1:50051"));
    }
  }
  return addresses;
}

std::shared_ptr<grpc::Channel> MakeChannel(const std::string& target,
                                           const std::string& address,
                                           const RemoteOptions& options) {
  const int patience_ms = static_cast<int>(
      std::clamp<int64_t>(options.ping_timeout.count(), 100, INT_MAX / 2));
  grpc::ChannelArguments arguments;
  // Despite its name, the time that a connection and its handshake may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, patience_ms);
  // Pings find a replica that has stalled, or lost power.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 1'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, patience_ms);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // A connection of its own, so that one match's backlog holds up no other.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // An `http_proxy` in the environment is meant for the web, not for ticks.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // The journal replays a stream, so gRPC need not keep its messages.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  if (options.tls.server_name.empty()) {
    // The name for proxies to route by, and for the certificate to hold.
    arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, address);
  } else {
    arguments.SetSslTargetNameOverride(options.tls.server_name);
  }
  return grpc::CreateCustomChannel(target, CredentialsFor(options.tls),
                                   arguments);
}

}  // namespace wits::sdk
