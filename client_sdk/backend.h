#ifndef WITS_CLIENT_SDK_BACKEND_H_
#define WITS_CLIENT_SDK_BACKEND_H_

#include "client_sdk/mailbox.h"
#include "core/facts/tick.h"
#include "wits/client.h"

namespace wits::sdk {

// Whatever decides a match's ticks. The client's worker calls Open, then Send
// and RequestCheckpoint in the game's order; all three may block. Answers and
// failures go to the mailbox, from any thread, until the back end is destroyed.
class Backend {
 public:
  virtual ~Backend() = default;

  // `mailbox` outlives the back end.
  virtual void Open(const MatchOptions& match, Mailbox& mailbox) = 0;
  virtual void Send(const Tick& tick) = 0;
  virtual void RequestCheckpoint() = 0;

  // Makes the calls above return soon, now and later. Called from the game's
  // thread, perhaps before Open.
  virtual void Cancel() = 0;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_BACKEND_H_
