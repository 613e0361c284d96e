#include "server/metrics/http_server.h"

#include <microhttpd.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>

namespace wits {
namespace {

constexpr unsigned kSilentSeconds = 5;

// Each is a file, and most of those are left for matches.
size_t MostConnections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::clamp<rlim_t>(files.rlim_cur / 8, 1, 512);
}

}  // namespace

struct HttpServer::Callbacks {
  using Exchange = std::shared_ptr<HttpExchange>;

  static void OnConnection(void* server, MHD_Connection* connection,
                           void** state, MHD_ConnectionNotificationCode event) {
    HttpServer& self = *static_cast<HttpServer*>(server);
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
      const std::unique_ptr<Connection> closed(
          static_cast<Connection*>(*state));
      self.connections_.erase(*closed);
      return;
    }
    if (self.connections_.size() == self.most_connections_) {
      // The library sees that it has ended, and closes it.
      shutdown(self.connections_.begin()->second, SHUT_RDWR);
      self.connections_.erase(self.connections_.begin());
    }
    const Connection opened(
        ++self.accepted_,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd);
    self.connections_.insert(opened);
    *state = new Connection(opened);
  }

  static MHD_Result OnRequest(void* server, MHD_Connection* connection,
                              const char* path, const char* method,
                              const char* /*version*/, const char* part,
                              size_t* part_size, void** state) {
    if (*state == nullptr) {
      const auto exchange =
          std::make_shared<HttpExchange>(connection, method, path);
      *state = new Exchange(exchange);
      static_cast<HttpServer*>(server)->receive_(exchange);
    }
    HttpExchange& exchange = **static_cast<Exchange*>(*state);
    return exchange.Advance({part, std::exchange(*part_size, 0)}) ? MHD_YES
                                                                  : MHD_NO;
  }

  static void OnRequestEnd(void* /*server*/, MHD_Connection* /*connection*/,
                           void** state, MHD_RequestTerminationCode /*why*/) {
    const std::unique_ptr<Exchange> exchange(
        static_cast<Exchange*>(std::exchange(*state, nullptr)));
    if (exchange != nullptr) (*exchange)->Close();
  }
};

HttpServer::HttpServer(Receiver receive)
    : receive_(std::move(receive)), most_connections_(MostConnections()) {}

HttpServer::~HttpServer() {
  if (daemon_ != nullptr) MHD_stop_daemon(daemon_);
}

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    ListeningSocket socket, Receiver receive) {
  std::unique_ptr<HttpServer> server(new HttpServer(std::move(receive)));
  // At its own limit the library stops accepting, so that lies well above ours.
  const auto limit = static_cast<unsigned>(2 * server->most_connections_);
  // clang-format off
  server->daemon_ = MHD_start_daemon(
      MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME,
      0, nullptr, nullptr, Callbacks::OnRequest, server.get(),
      MHD_OPTION_LISTEN_SOCKET, socket.Release(),
      MHD_OPTION_CONNECTION_LIMIT, limit,
      MHD_OPTION_CONNECTION_TIMEOUT, kSilentSeconds,
      MHD_OPTION_NOTIFY_CONNECTION, Callbacks::OnConnection, server.get(),
      MHD_OPTION_NOTIFY_COMPLETED, Callbacks::OnRequestEnd, nullptr,
      MHD_OPTION_END);
  // clang-format on
  if (server->daemon_ == nullptr) {
    return absl::UnavailableError("the HTTP server did not start");
  }
  return server;
}

}  // namespace wits
