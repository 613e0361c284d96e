#ifndef WITS_SERVER_METRICS_HTTP_H_
#define WITS_SERVER_METRICS_HTTP_H_

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// A header that is missing is empty.
struct HttpRequest {
  std::string_view method;
  std::string_view path;
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  std::string_view content_type;
  // Call at most once. ResourceExhausted if there is more than `most_bytes`.
  std::function<absl::StatusOr<std::string>(size_t most_bytes)> read_body;
};

struct HttpResponse {
  int status = 200;
  std::string body;
  const char* type = "text/plain; charset=utf-8";
};

// Is called from several threads at once.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace wits

#endif  // WITS_SERVER_METRICS_HTTP_H_
