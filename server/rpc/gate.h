#ifndef WITS_SERVER_RPC_GATE_H_
#define WITS_SERVER_RPC_GATE_H_

#include <functional>

#include "absl/status/status.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/server_interceptor.h"

#include "server/access/tokens.h"
#include "server/rpc/watchdog.h"

namespace wits {

// Unauthenticated, unless the call carries a token that `tokens` accepts.
absl::Status Authenticate(const grpc::ServerContextBase& context,
                          const Tokens& tokens);

// Ends a call from any thread. Unlike TryCancel, it tells the client why.
std::function<void(const absl::Status&)> CancellerOf(
    grpc::ServerContextBase& context);

// Stands before the services that gRPC itself provides, health and reflection.
// It ends a call that has no token, and puts any other in the watchdog's lobby,
// as it may hold a thread for ever.
class Gate : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  // The arguments must outlive the server.
  Gate(const Tokens& tokens, Watchdog& watchdog)
      : tokens_(tokens), watchdog_(watchdog) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* info) override;

 private:
  const Tokens& tokens_;
  Watchdog& watchdog_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_GATE_H_
