#ifndef WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_
#define WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_

#include "core/facts/tick.h"

namespace wits::sdk {

// `tick` as a server would receive it, so that both back ends decide alike:
// text is UTF-8, and facts by name are sorted, the last of a name winning.
// Returns `tick` itself if that changes nothing, or else `scratch`.
const Tick& AsReceived(const Tick& tick, Tick& scratch);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_
