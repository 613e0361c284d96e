#ifndef WITS_SERVER_RPC_TLS_CREDENTIALS_H_
#define WITS_SERVER_RPC_TLS_CREDENTIALS_H_

#include <memory>

#include "server/access/secrets.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace wits {

// Each handshake uses the certificates that `secrets` has at that moment.
// Without a key pair there is no TLS. The result must outlive its server.
std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Secrets& secrets);

}  // namespace wits

#endif  // WITS_SERVER_RPC_TLS_CREDENTIALS_H_
