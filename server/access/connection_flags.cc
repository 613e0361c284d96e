#include "server/access/connection_flags.h"

#include "server/access/certificates.h"
#include "server/access/secret_files.h"

namespace wits {

absl::Status ConnectionFlags::ReadInto(RemoteOptions& remote) const {
  remote.tls.enabled = tls;
  remote.tls.server_name = server_name;
  if (!ca.empty()) {
    const auto authorities = ReadAuthorities(ca);
    if (!authorities.ok()) return authorities.status();
    remote.tls.ca = authorities->pem;
  }
  if (certificate.empty() != key.empty()) {
    return absl::InvalidArgumentError("--tls-cert and --tls-key go together");
  }
  if (!key.empty()) {
    const auto pair = ReadKeyPair(certificate, key, TlsSide::kClient);
    if (!pair.ok()) return pair.status();
    remote.tls.certificate = pair->certificate;
    remote.tls.key = pair->key;
  }
  if (!token_file.empty()) {
    const auto tokens = ReadTokenFile(token_file);
    if (!tokens.ok()) return tokens.status();
    remote.token = tokens->front();
  }
  return absl::OkStatus();
}

}  // namespace wits
