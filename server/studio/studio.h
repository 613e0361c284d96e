#ifndef WITS_SERVER_STUDIO_STUDIO_H_
#define WITS_SERVER_STUDIO_STUDIO_H_

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/metrics/admin_server.h"
#include "server/recording/followed_recording.h"
#include "server/sessions/session_host.h"

namespace wits {

struct StudioOptions {
  bool edit = false;
  Address address;  // Of the admin port.
  // Judges an Authorization header; without it none is needed. Anyone gets the
  // page itself, which holds no data.
  std::function<bool(std::string_view)> accepts;
  bool keeps_history = true;  // Of running matches.
  // Shown beside the running matches.
  std::vector<std::shared_ptr<FollowedRecording>> recordings;
};

// Serves the designer's page at "/", and what it asks for under "/studio/".
// `host` must outlive the handler. Refuses to let a whole network edit.
absl::StatusOr<HttpHandler> OpenStudio(SessionHost& host,
                                       const StudioOptions& options);

}  // namespace wits

#endif  // WITS_SERVER_STUDIO_STUDIO_H_
