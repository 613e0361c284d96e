#ifndef WITS_SERVER_METRICS_ADMIN_SERVER_H_
#define WITS_SERVER_METRICS_ADMIN_SERVER_H_

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/metrics/http.h"
#include "server/metrics/metrics.h"

namespace wits {

class HttpExchange;
class HttpServer;

// Answers /metrics, /healthz and /readyz over HTTP. The last two wait for no
// other request.
class AdminServer {
 public:
  // `metrics` must outlive the server. `others` answers every other path.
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
  // Requests of one kind that take a while, and so get a thread each.
  struct Lane {
    HttpHandler answer;
    int free_threads;  // Guarded by `mutex_`.
  };

  AdminServer(Address address, const Metrics& metrics, HttpHandler others);

  void Receive(const std::shared_ptr<HttpExchange>& exchange);
  void Delegate(Lane& lane, const std::shared_ptr<HttpExchange>& exchange);

  Address address_;
  std::atomic<bool> ready_ = false;
  Lane scrapes_;
  Lane others_;

  std::mutex mutex_;
  std::condition_variable idle_;
  int threads_ = 0;
  bool stopping_ = false;

  std::unique_ptr<HttpServer> http_;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_ADMIN_SERVER_H_
