#ifndef WITS_SERVER_METRICS_HTTP_SERVER_H_
#define WITS_SERVER_METRICS_HTTP_SERVER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <utility>

#include "absl/status/statusor.h"

#include "server/listening_socket.h"
#include "server/metrics/http_exchange.h"

struct MHD_Daemon;

namespace wits {

// Serves all connections on one thread. A silent one is closed after a few
// seconds, and when there are too many the oldest is, so none keeps another
// out.
class HttpServer {
 public:
  // Is called on that thread with each request, so it must not wait. Each needs
  // a response, from any thread, before the server is destroyed.
  using Receiver = std::function<void(const std::shared_ptr<HttpExchange>&)>;

  // An error gives only the cause.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      ListeningSocket socket, Receiver receive);

  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

 private:
  struct Callbacks;
  using Connection = std::pair<uint64_t, int>;  // Its number and its socket.

  explicit HttpServer(Receiver receive);

  const Receiver receive_;
  const size_t most_connections_;
  std::set<Connection> connections_;  // Without those that are being closed.
  uint64_t accepted_ = 0;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_HTTP_SERVER_H_
