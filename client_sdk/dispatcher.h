#ifndef WITS_CLIENT_SDK_DISPATCHER_H_
#define WITS_CLIENT_SDK_DISPATCHER_H_

#include <memory>
#include <optional>
#include <string>

#include "client_sdk/backend.h"
#include "client_sdk/mailbox.h"
#include "client_sdk/tick_log.h"
#include "client_sdk/tick_packer.h"
#include "client_sdk/worker.h"

namespace wits::sdk {

// Hands the game's requests to a back end, at once or through a worker. It
// holds all of a client that other threads can see. For the game's thread.
class Dispatcher {
 public:
  Dispatcher(std::unique_ptr<Backend> backend, MatchOptions match,
             Caller caller);

  // One that is closed from the start.
  explicit Dispatcher(std::string error);

  ~Dispatcher();

  // Takes the contents of `log`, and leaves it empty.
  void Send(TickLog& log);
  void RequestCheckpoint();
  std::string Reload(const EmbeddedPack& pack);

  Mailbox& mailbox() { return mailbox_; }

 private:
  const MatchOptions match_;
  Mailbox mailbox_;
  std::unique_ptr<Backend> backend_;
  TickPacker packer_;  // Unless the worker packs.
  std::optional<Worker> worker_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_DISPATCHER_H_
