#ifndef WITS_SERVER_METRICS_ADMIN_SERVER_H_
#define WITS_SERVER_METRICS_ADMIN_SERVER_H_

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/metrics/metrics.h"

struct mg_context;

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

// Answers /metrics, /healthz and /readyz over HTTP, on threads of its own.
class AdminServer {
 public:
  // `metrics` must outlive the server. `others` answers every other path, and
  // never gets so many threads that the probes wait.
  static absl::StatusOr<std::unique_ptr<AdminServer>> Start(
      const Address& address, const Metrics& metrics, HttpHandler others);

  AdminServer(const AdminServer&) = delete;
  AdminServer& operator=(const AdminServer&) = delete;
  ~AdminServer();

  // With the port that was bound.
  const Address& address() const { return address_; }

  // Whether /readyz succeeds. At first it does not.
  void SetReady(bool ready) { ready_ = ready; }

 private:
  AdminServer(Address address, const Metrics& metrics, HttpHandler others);

  HttpResponse Answer(const HttpRequest& request);
  HttpResponse Delegate(const HttpRequest& request);

  Address address_;
  const Metrics& metrics_;
  HttpHandler others_;
  std::atomic<int> delegated_ = 0;
  std::atomic<bool> ready_ = false;
  mg_context* context_ = nullptr;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_ADMIN_SERVER_H_
