#ifndef WITS_SERVER_METRICS_ADMIN_SERVER_H_
#define WITS_SERVER_METRICS_ADMIN_SERVER_H_

#include <atomic>
#include <memory>

#include "absl/status/statusor.h"

#include "server/address.h"
#include "server/metrics/metrics.h"

struct mg_connection;
struct mg_context;

namespace wits {

// Answers /metrics, /healthz and /readyz over HTTP, on threads of its own.
class AdminServer {
 public:
  // `metrics` must outlive the server.
  static absl::StatusOr<std::unique_ptr<AdminServer>> Start(
      const Address& address, const Metrics& metrics);

  AdminServer(const AdminServer&) = delete;
  AdminServer& operator=(const AdminServer&) = delete;
  ~AdminServer();

  // With the port that was bound.
  const Address& address() const { return address_; }

  // Whether /readyz succeeds. At first it does not.
  void SetReady(bool ready) { ready_ = ready; }

 private:
  AdminServer(Address address, const Metrics& metrics);

  // Returns the HTTP status that it sent.
  int Answer(mg_connection* connection) const;

  Address address_;
  const Metrics& metrics_;
  std::atomic<bool> ready_ = false;
  mg_context* context_ = nullptr;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_ADMIN_SERVER_H_
