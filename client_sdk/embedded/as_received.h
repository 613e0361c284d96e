#ifndef WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_
#define WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_

#include "core/facts/tick.h"

namespace wits::sdk {

// Changes `tick` as the trip to a server would, so that both back ends decide
// alike: text becomes UTF-8, and facts by name are sorted, the last of a name
// winning.
void MakeAsReceived(Tick& tick);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_EMBEDDED_AS_RECEIVED_H_
