#include "client_sdk/remote/network.h"

#include <unistd.h>

#include <atomic>
#include <mutex>

#include "grpc/grpc.h"

namespace wits::sdk {
namespace {

// The process in which gRPC runs, or zero. It is read before any lock is
// taken, since a fork may have left one held.
std::atomic<pid_t> owner = 0;

struct Registry {
  std::mutex mutex;
  std::weak_ptr<Network> network;
};

Registry& TheRegistry() {
  // Never destroyed, as a game may keep a client in a global.
  static auto* const registry = new Registry;
  return *registry;
}

void Destroy(Network* network) {
  delete network;
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  if (registry.network.expired() && grpc_is_initialized() == 0) owner = 0;
}

}  // namespace

absl::StatusOr<std::shared_ptr<Network>> Network::Share() {
  const pid_t process = getpid();
  if (pid_t found = 0;
      !owner.compare_exchange_strong(found, process) && found != process) {
    return absl::FailedPreconditionError(
        "this process is a fork of one that had connected to a server, and "
        "gRPC does not survive a fork; fork before the first connection, or "
        "embed the match");
  }
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  owner = process;
  std::shared_ptr<Network> network = registry.network.lock();
  if (!network) {
    network.reset(new Network, Destroy);
    registry.network = network;
  }
  return network;
}

}  // namespace wits::sdk
