#include "server/metrics/admin_server.h"

#include <functional>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "server/listening_socket.h"
#include "server/metrics/http_server.h"

namespace wits {
namespace {

constexpr int kMostScrapes = 64;
constexpr int kMostOthers = 12;

HttpResponse Scrape(const Metrics& metrics, const HttpRequest& /*request*/) {
  return {200, metrics.Render(), "text/plain; version=0.0.4; charset=utf-8"};
}

HttpResponse Busy() { return {503, "the server is busy; try again\n"}; }

}  // namespace

AdminServer::AdminServer(Address address, const Metrics& metrics,
                         HttpHandler others)
    : address_(std::move(address)),
      scrapes_{std::bind_front(Scrape, std::cref(metrics)), kMostScrapes},
      others_{std::move(others), kMostOthers} {}

AdminServer::~AdminServer() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  idle_.wait(lock, [&] { return threads_ == 0; });
}

absl::StatusOr<std::unique_ptr<AdminServer>> AdminServer::Start(
    const Address& address, const Metrics& metrics, HttpHandler others) {
  auto socket = ListeningSocket::Open(address);
  if (!socket.ok()) {
    return absl::UnavailableError(Cat("cannot listen on ", address.ToString(),
                                      ": ", socket.status().message(),
                                      "; choose another with --admin"));
  }
  std::unique_ptr<AdminServer> server(new AdminServer(
      {address.host, socket->port()}, metrics, std::move(others)));
  auto http = HttpServer::Start(
      *std::move(socket), std::bind_front(&AdminServer::Receive, server.get()));
  if (!http.ok()) return http.status();
  server->http_ = *std::move(http);
  return server;
}

void AdminServer::Receive(const std::shared_ptr<HttpExchange>& exchange) {
  const HttpRequest request = exchange->request();
  const std::string_view path = request.path;
  if (path != "/metrics" && path != "/healthz" && path != "/readyz") {
    Delegate(others_, exchange);
  } else if (request.method != "GET" && request.method != "HEAD") {
    exchange->Respond({405, "only GET and HEAD are answered\n"});
  } else if (path == "/metrics") {
    Delegate(scrapes_, exchange);
  } else if (path == "/readyz" && !ready_) {
    exchange->Respond({503, "not ready\n"});
  } else {
    exchange->Respond({200, "ok\n"});
  }
}

void AdminServer::Delegate(Lane& lane,
                           const std::shared_ptr<HttpExchange>& exchange) {
  const std::lock_guard lock(mutex_);
  if (stopping_ || lane.free_threads == 0) return exchange->Respond(Busy());
  try {
    std::thread([this, &lane, exchange] {
      HttpResponse response = lane.answer(exchange->request());
      // Under the lock, so that the client's next request finds the place free.
      const std::lock_guard ending(mutex_);
      exchange->Respond(std::move(response));
      ++lane.free_threads;
      --threads_;
      idle_.notify_one();
    }).detach();
  } catch (const std::system_error&) {
    return exchange->Respond(Busy());
  }
  --lane.free_threads;
  ++threads_;
}

}  // namespace wits
