#include "server/commands/serve_access.h"

#include <utility>

#include "absl/time/clock.h"

#include "core/base/text.h"
#include "server/log.h"

namespace wits {
namespace {

absl::Status OpenToAll(const char* flag, const Address& address) {
  return WrongCall(Cat(flag, " ", address.ToString(),
                       " is beyond loopback, and anyone could use it; add "
                       "--token-file or --tls-client-ca, or else "
                       "--allow-unauthenticated"));
}

template <typename T>
double SecondsLeft(const FollowedSecret<T>& secret) {
  return absl::ToDoubleSeconds(secret.Current()->expiry - absl::Now());
}

}  // namespace

void ServeAccess::Declare(Flags& flags) {
  Flag certificate = flags.Path("--tls-cert", certificate_,
                                "Serve gRPC over TLS, with this PEM chain");
  Flag key = flags.Path("--tls-key", key_, "Its private key");
  certificate.Needs(key);
  key.Needs(certificate);
  flags
      .Path("--tls-client-ca", client_ca_,
            "Take only clients with a certificate that this one signed")
      .Needs(certificate);
  flags.Path("--token-file", token_file_,
             "Take only calls with a bearer token from this file, one a line");
  flags.Switch("--allow-unauthenticated", allow_unauthenticated_,
               "Listen beyond loopback without either");
}

absl::StatusOr<Secrets> ServeAccess::Open(const Address& rpc,
                                          const Address& admin) const {
  if (!token_file_ && !client_ca_ && !allow_unauthenticated_) {
    if (!rpc.IsLoopback()) return OpenToAll("--listen", rpc);
    if (!admin.IsLoopback()) return OpenToAll("--admin", admin);
  }
  absl::StatusOr<Secrets> secrets = ReadFiles();
  if (secrets.ok() && token_file_ && !certificate_ && !rpc.IsLoopback()) {
    Log(Severity::kWarning,
        "tokens cross the network in the clear; see --tls-cert");
  }
  return secrets;
}

std::function<bool(std::string_view)> ServeAccess::AdminGuard(
    const Secrets& secrets, const Address& admin) const {
  if (secrets.tokens) {
    return [tokens = secrets.tokens](std::string_view authorization) {
      return tokens->Current()->Accepts(authorization);
    };
  }
  if (allow_unauthenticated_ || admin.IsLoopback()) return nullptr;
  // The admin port is plain HTTP, so it cannot ask for a certificate.
  Log(Severity::kWarning,
      "without --token-file, the admin port serves only probes and metrics");
  return [](std::string_view) { return false; };
}

absl::StatusOr<Secrets> ServeAccess::ReadFiles() const {
  Secrets secrets;
  if (certificate_ && key_) {
    auto pair = FollowedSecret<KeyPair>::Open(
        {*certificate_, *key_},
        std::bind_front(ReadKeyPair, *certificate_, *key_, TlsSide::kServer));
    if (!pair.ok()) return pair.status();
    secrets.key_pair = *std::move(pair);
  }
  if (client_ca_) {
    auto authorities = FollowedSecret<Authorities>::Open(
        {*client_ca_}, std::bind_front(ReadAuthorities, *client_ca_));
    if (!authorities.ok()) return authorities.status();
    secrets.client_authorities = *std::move(authorities);
  }
  if (token_file_) {
    auto tokens = FollowedSecret<Tokens>::Open(
        {*token_file_}, std::bind_front(Tokens::Read, *token_file_));
    if (!tokens.ok()) return tokens.status();
    secrets.tokens = *std::move(tokens);
  }
  return secrets;
}

SecretsState RefreshSecrets(const Secrets& secrets) {
  SecretsState state;
  if (secrets.tokens && !secrets.tokens->Refresh()) ++state.refused;
  if (secrets.key_pair) {
    if (!secrets.key_pair->Refresh()) ++state.refused;
    state.certificate_seconds = SecondsLeft(*secrets.key_pair);
  }
  if (secrets.client_authorities) {
    if (!secrets.client_authorities->Refresh()) ++state.refused;
    state.client_ca_seconds = SecondsLeft(*secrets.client_authorities);
  }
  return state;
}

}  // namespace wits
