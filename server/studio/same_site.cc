#include "server/studio/same_site.h"

#include <optional>
#include <string>

#include "core/base/text.h"
#include "server/address.h"

namespace wits::studio {

absl::Status CheckOrigin(const HttpRequest& request) {
  // Behind a proxy the page may have come by HTTPS.
  if (!request.origin.empty() &&
      !EqualsIgnoringCase(request.origin, Cat("http://", request.host)) &&
      !EqualsIgnoringCase(request.origin, Cat("https://", request.host))) {
    return absl::PermissionDeniedError("the studio answers only its own page");
  }
  // No form can send this type, and another site's script must ask first.
  const std::string_view type = request.content_type;
  if (!EqualsIgnoringCase(Trim(type.substr(0, type.find(';'))),
                          "application/json")) {
    return absl::PermissionDeniedError(
        "the Content-Type must be application/json");
  }
  return absl::OkStatus();
}

absl::Status CheckHost(const HttpRequest& request, std::string_view own_host) {
  const std::optional<Address> address = Address::Parse(request.host);
  const std::string_view host = address ? address->host : request.host;
  if (IsIpAddress(host) || EqualsIgnoringCase(host, "localhost") ||
      EqualsIgnoringCase(host, own_host)) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      Cat("the studio does not answer to the name ", Quoted(host),
          "; open it by IP address, or start the server with --token-file"));
}

}  // namespace wits::studio
