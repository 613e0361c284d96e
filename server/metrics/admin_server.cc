#include "server/metrics/admin_server.h"

#include <civetweb.h>

#include <array>
#include <cstdint>
#include <future>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "server/log.h"

namespace wits {
namespace {

constexpr const char* kThreads = "16";
constexpr int kMostDelegated = 12;

// No other site may frame or embed an answer, and a page runs only our script.
constexpr auto kHeaders = std::to_array<std::pair<const char*, const char*>>({
    {"Connection", "close"},
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; connect-src 'self'; "
     "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
});

std::string_view OrEmpty(const char* text) {
  return text != nullptr ? text : "";
}

absl::StatusOr<std::string> ReadBody(mg_connection* connection,
                                     size_t most_bytes) {
  const int64_t stated = mg_get_request_info(connection)->content_length;
  if (stated < 0) {
    return absl::InvalidArgumentError("the request needs a Content-Length");
  }
  if (std::cmp_greater(stated, most_bytes)) {
    return absl::ResourceExhaustedError(
        Cat("a request may be ", most_bytes >> 20, " MB"));
  }
  std::string body;
  std::array<char, 1 << 14> chunk;
  while (std::cmp_less(body.size(), stated)) {
    const int size = mg_read(connection, chunk.data(), chunk.size());
    if (size <= 0) return absl::InvalidArgumentError("the request ended early");
    body.append(chunk.data(), size);
  }
  return body;
}

HttpRequest RequestOf(mg_connection* connection) {
  const mg_request_info& info = *mg_get_request_info(connection);
  const auto header = [&](const char* name) {
    return OrEmpty(mg_get_header(connection, name));
  };
  return {.method = OrEmpty(info.request_method),
          .path = OrEmpty(info.local_uri),
          .host = header("Host"),
          .origin = header("Origin"),
          .authorization = header("Authorization"),
          .content_type = header("Content-Type"),
          .read_body = std::bind_front(ReadBody, connection)};
}

void Send(mg_connection* connection, const HttpResponse& response,
          bool with_body) {
  mg_response_header_start(connection, response.status);
  mg_response_header_add(connection, "Content-Type", response.type, -1);
  mg_response_header_add(connection, "Content-Length",
                         Cat(response.body.size()).c_str(), -1);
  for (const auto& [name, value] : kHeaders) {
    mg_response_header_add(connection, name, value, -1);
  }
  mg_response_header_send(connection);
  if (with_body) {
    mg_write(connection, response.body.data(), response.body.size());
  }
}

}  // namespace

AdminServer::AdminServer(Address address, const Metrics& metrics,
                         HttpHandler others)
    : address_(std::move(address)),
      metrics_(metrics),
      others_(std::move(others)) {}

AdminServer::~AdminServer() {
  if (context_ != nullptr) mg_stop(context_);
}

absl::StatusOr<std::unique_ptr<AdminServer>> AdminServer::Start(
    const Address& address, const Metrics& metrics, HttpHandler others) {
  std::unique_ptr<AdminServer> server(
      new AdminServer(address, metrics, std::move(others)));
  mg_callbacks callbacks{};
  callbacks.begin_request = [](mg_connection* connection) {
    void* self = mg_get_user_data(mg_get_context(connection));
    const HttpRequest request = RequestOf(connection);
    const HttpResponse response =
        static_cast<AdminServer*>(self)->Answer(request);
    Send(connection, response, request.method != "HEAD");
    return response.status;
  };
  callbacks.log_message = [](const mg_connection*, const char* message) {
    Log(Severity::kWarning, message, {{"source", "admin"}});
    return 1;
  };
  const std::string where = address.ToString();
  auto options = std::to_array<const char*>(
      {"listening_ports", where.c_str(), "num_threads", kThreads,
       "request_timeout_ms", "5000", nullptr});
  server->context_ = mg_start(&callbacks, server.get(), options.data());

  mg_server_port bound{};
  if (server->context_ == nullptr ||
      mg_get_server_ports(server->context_, 1, &bound) != 1) {
    return absl::UnavailableError(
        Cat("cannot listen on ", where,
            ": the port is in use, or the address is not this machine's; "
            "choose another with --admin"));
  }
  server->address_.port = static_cast<uint16_t>(bound.port);
  return server;
}

HttpResponse AdminServer::Answer(const HttpRequest& request) {
  const std::string_view path = request.path;
  if (path != "/metrics" && path != "/healthz" && path != "/readyz") {
    return Delegate(request);
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return {405, "only GET and HEAD are answered\n"};
  }
  if (path == "/metrics") {
    return {200, metrics_.Render(), "text/plain; version=0.0.4; charset=utf-8"};
  }
  if (path == "/readyz" && !ready_) return {503, "not ready\n"};
  return {200, "ok\n"};
}

HttpResponse AdminServer::Delegate(const HttpRequest& request) {
  HttpResponse response{503, "the server is busy; try again\n"};
  if (++delegated_ <= kMostDelegated) {
    // The library's own threads have stacks too small to compile a pack on.
    response =
        std::async(std::launch::async, [&] { return others_(request); }).get();
  }
  --delegated_;
  return response;
}

}  // namespace wits
