#ifndef WITS_SERVER_RPC_GATE_H_
#define WITS_SERVER_RPC_GATE_H_

#include <functional>

#include "absl/status/status.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/server_interceptor.h"

#include "server/access/secrets.h"
#include "server/rpc/watchdog.h"

namespace wits {

// Unauthenticated, unless the call carries a token of `secrets`, or none is
// needed.
absl::Status Authenticate(const grpc::ServerContextBase& context,
                          const Secrets& secrets);

// Ends a call from any thread. Unlike TryCancel, it tells the client why.
std::function<void(const absl::Status&)> CancellerOf(
    grpc::ServerContextBase& context);

// Stands before health and reflection. It ends a call that has no token, and
// puts one that may hold a thread for ever in the watchdog's lobby.
class Gate : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  // The arguments must outlive the server.
  Gate(const Secrets& secrets, Watchdog& watchdog)
      : secrets_(secrets), watchdog_(watchdog) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* info) override;

 private:
  const Secrets& secrets_;
  Watchdog& watchdog_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_GATE_H_
