#include "server/commands/serve_access.h"

#include <utility>

#include "core/base/text.h"
#include "server/access/secret_files.h"
#include "server/log.h"

namespace wits {
namespace {

absl::Status OpenToAll(const char* flag, const Address& address) {
  return WrongCall(Cat(flag, " ", address.ToString(),
                       " is beyond loopback, and anyone could use it; add "
                       "--token-file or --tls-client-ca, or else "
                       "--allow-unauthenticated"));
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

absl::StatusOr<Tokens> ServeAccess::Apply(RpcOptions& rpc,
                                          const Address& admin) const {
  if (!token_file_ && !client_ca_ && !allow_unauthenticated_) {
    if (!rpc.address.IsLoopback()) return OpenToAll("--listen", rpc.address);
    if (!admin.IsLoopback()) return OpenToAll("--admin", admin);
  }
  if (auto status = ReadFiles(rpc); !status.ok()) return status;
  if (token_file_ && !rpc.tls && !rpc.address.IsLoopback()) {
    Log(Severity::kWarning,
        "tokens cross the network in the clear; see --tls-cert");
  }
  if (token_file_ || allow_unauthenticated_ || admin.IsLoopback()) {
    return rpc.tokens;
  }
  // The admin port is plain HTTP, so it cannot ask for a certificate.
  Log(Severity::kWarning,
      "without --token-file, the admin port serves only probes and metrics");
  return Tokens::Nobody();
}

absl::Status ServeAccess::ReadFiles(RpcOptions& rpc) const {
  if (certificate_ && key_) {
    auto pair = ReadKeyPair(*certificate_, *key_);
    if (!pair.ok()) return pair.status();
    rpc.tls = *std::move(pair);
  }
  if (client_ca_) {
    auto pem = ReadCertificates(*client_ca_);
    if (!pem.ok()) return pem.status();
    rpc.client_ca = *std::move(pem);
  }
  if (token_file_) {
    auto tokens = Tokens::Read(*token_file_);
    if (!tokens.ok()) return tokens.status();
    rpc.tokens = *std::move(tokens);
  }
  return absl::OkStatus();
}

}  // namespace wits
