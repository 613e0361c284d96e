#ifndef WITS_SERVER_RPC_RPC_SERVER_H_
#define WITS_SERVER_RPC_RPC_SERVER_H_

#include <memory>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/rpc/options.h"

namespace wits {

class SessionHost;

// Serves wits.v1.DecisionService, health and reflection. Each stream has a
// thread, so a slow one holds up no other.
class RpcServer {
 public:
  // `host` must outlive the server.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(
      SessionHost& host, const RpcOptions& options);

  // Ends open streams with UNAVAILABLE, and waits for their threads.
  ~RpcServer();

  // With the port that was bound.
  const Address& address() const;

 private:
  struct State;
  explicit RpcServer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_RPC_SERVER_H_
