#include "server/metrics/admin_server.h"

#include <civetweb.h>

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "server/log.h"

namespace wits {
namespace {

constexpr std::string_view kIndex =
    "Wits\n"
    "/metrics  for Prometheus\n"
    "/healthz  the process is up\n"
    "/readyz   it takes new sessions\n";

int Send(mg_connection* connection, int status, std::string_view body,
         const char* type = "text/plain; charset=utf-8") {
  mg_response_header_start(connection, status);
  mg_response_header_add(connection, "Content-Type", type, -1);
  mg_response_header_add(connection, "Content-Length", Cat(body.size()).c_str(),
                         -1);
  mg_response_header_add(connection, "Connection", "close", -1);
  mg_response_header_send(connection);
  if (std::string_view(mg_get_request_info(connection)->request_method) !=
      "HEAD") {
    mg_write(connection, body.data(), body.size());
  }
  return status;
}

}  // namespace

AdminServer::AdminServer(Address address, const Metrics& metrics)
    : address_(std::move(address)), metrics_(metrics) {}

AdminServer::~AdminServer() {
  if (context_ != nullptr) mg_stop(context_);
}

absl::StatusOr<std::unique_ptr<AdminServer>> AdminServer::Start(
    const Address& address, const Metrics& metrics) {
  std::unique_ptr<AdminServer> server(new AdminServer(address, metrics));
  mg_callbacks callbacks{};
  callbacks.begin_request = [](mg_connection* connection) {
    const void* self = mg_get_user_data(mg_get_context(connection));
    return static_cast<const AdminServer*>(self)->Answer(connection);
  };
  callbacks.log_message = [](const mg_connection*, const char* message) {
    Log(Severity::kWarning, message, {{"source", "admin"}});
    return 1;
  };
  const std::string where = address.ToString();
  auto options = std::to_array<const char*>(
      {"listening_ports", where.c_str(), "num_threads", "4",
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

int AdminServer::Answer(mg_connection* connection) const {
  const mg_request_info& request = *mg_get_request_info(connection);
  const std::string_view method = request.request_method;
  const std::string_view path = request.local_uri;
  if (method != "GET" && method != "HEAD") {
    return Send(connection, 405, "only GET and HEAD are answered\n");
  }
  if (path == "/metrics") {
    return Send(connection, 200, metrics_.Render(),
                "text/plain; version=0.0.4; charset=utf-8");
  }
  if (path == "/healthz") return Send(connection, 200, "ok\n");
  if (path == "/readyz") {
    return ready_ ? Send(connection, 200, "ok\n")
                  : Send(connection, 503, "not ready\n");
  }
  return Send(connection, path == "/" ? 200 : 404, kIndex);
}

}  // namespace wits
