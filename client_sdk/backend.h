#ifndef WITS_CLIENT_SDK_BACKEND_H_
#define WITS_CLIENT_SDK_BACKEND_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client_sdk/mailbox.h"
#include "core/facts/tick.h"
#include "wits/client.h"

namespace wits::sdk {

// Whatever decides a match's ticks. One thread at a time calls Open, and then
// the rest in the game's order while the mailbox is open.
// Answers and failures go to the mailbox, from any thread, until the back end
// is destroyed. The mailbox is closed before that.
class Backend {
 public:
  virtual ~Backend() = default;

  // `match` and `mailbox` outlive the back end.
  virtual void Open(const MatchOptions& match, Mailbox& mailbox) = 0;
  virtual void Send(const Tick& tick) = 0;
  virtual void RequestCheckpoint() = 0;

  // Questions about the next tick, to be filled in and delivered with it.
  virtual void Ask(std::vector<Explained>&& /*questions*/) {}

  // As Client's.
  virtual std::string Reload(const EmbeddedPack& /*pack*/) {
    return "only an embedded match is reloaded by the game; a server reloads "
           "its own pack when the files change";
  }
};

// Whose thread packs the ticks and calls the back end.
enum class Caller : uint8_t { kGame, kWorker };

struct ClientFactory {
  static Client Make(std::unique_ptr<Backend> backend, MatchOptions match = {},
                     Caller caller = Caller::kGame);

  // Null unless it is ok.
  static const std::shared_ptr<const Pack>& PackOf(const EmbeddedPack& pack) {
    return pack.pack_;
  }
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_BACKEND_H_
