#ifndef WITS_SERVER_STUDIO_SAME_SITE_H_
#define WITS_SERVER_STUDIO_SAME_SITE_H_

#include <string_view>

#include "absl/status/status.h"

#include "server/metrics/admin_server.h"

namespace wits::studio {

// Refuses a request that a page of another site made a browser send.
absl::Status CheckOrigin(const HttpRequest& request);

// Refuses a request to a name that another site could have pointed here, which
// would make its page count as ours. `own_host` is the one that we listen on.
absl::Status CheckHost(const HttpRequest& request, std::string_view own_host);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_SAME_SITE_H_
