#ifndef WITS_CLIENT_SDK_REMOTE_NETWORK_H_
#define WITS_CLIENT_SDK_REMOTE_NETWORK_H_

#include <memory>

#include "absl/status/statusor.h"

#include "client_sdk/remote/directory.h"
#include "client_sdk/remote/io_thread.h"

namespace wits::sdk {

// What the remote matches of a process share. It starts with the first of them
// and ends with the last.
struct Network {
  // Fails in a process that was forked while its parent had one, as gRPC's
  // threads are then gone and its descriptors are the parent's.
  static absl::StatusOr<std::shared_ptr<Network>> Share();

  Directory directory;  // For the thread alone.
  IoThread thread;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_NETWORK_H_
