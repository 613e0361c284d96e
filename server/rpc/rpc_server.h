#ifndef WITS_SERVER_RPC_RPC_SERVER_H_
#define WITS_SERVER_RPC_RPC_SERVER_H_

#include <chrono>
#include <memory>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/rpc/options.h"

namespace wits {

class SessionHost;

// Serves wits.v1.DecisionService, health and reflection.
class RpcServer {
 public:
  // `host` must outlive the server.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(
      SessionHost& host, const RpcOptions& options);

  // Ends open streams with UNAVAILABLE, and waits for that.
  ~RpcServer();

  // The steps of a drain. First, health fails, new sessions are refused, and a
  // long tick is stopped.
  void StopAdmitting();
  // Then each open one is sent its last checkpoint. This does not wait.
  void HandOffSessions();
  // False if one is still open at `deadline`.
  bool AwaitNoSessions(std::chrono::steady_clock::time_point deadline);

  // With the port that was bound.
  const Address& address() const;

 private:
  struct State;
  explicit RpcServer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_RPC_SERVER_H_
