#ifndef WITS_CLIENT_SDK_BACKEND_H_
#define WITS_CLIENT_SDK_BACKEND_H_

#include <cstdint>
#include <memory>

#include "client_sdk/mailbox.h"
#include "core/facts/tick.h"
#include "wits/client.h"

namespace wits::sdk {

// Whatever decides a match's ticks. One thread at a time calls Open, and then
// Send and RequestCheckpoint in the game's order while the mailbox is open.
// Answers and failures go to the mailbox, from any thread, until the back end
// is destroyed. The mailbox is closed before that.
class Backend {
 public:
  virtual ~Backend() = default;

  // `match` and `mailbox` outlive the back end.
  virtual void Open(const MatchOptions& match, Mailbox& mailbox) = 0;
  virtual void Send(const Tick& tick) = 0;
  virtual void RequestCheckpoint() = 0;
};

// Whose thread packs the ticks and calls the back end.
enum class Caller : uint8_t { kGame, kWorker };

struct ClientFactory {
  static Client Make(std::unique_ptr<Backend> backend, MatchOptions match = {},
                     Caller caller = Caller::kGame);
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_BACKEND_H_
