#ifndef WITS_SERVER_METRICS_HTTP_EXCHANGE_H_
#define WITS_SERVER_METRICS_HTTP_EXCHANGE_H_

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "server/metrics/http.h"

struct MHD_Connection;

namespace wits {

// One request and its answer, between the thread that serves all connections
// and the one that answers. No body is kept until the latter asks for it.
class HttpExchange {
 public:
  HttpExchange(MHD_Connection* connection, std::string_view method,
               std::string_view path);

  // For the thread that answers. The request refers to this object.
  HttpRequest request();
  void Respond(HttpResponse response);

  // For the library's thread. Advance takes each of its calls, with the part of
  // the body that has come, if any. False means that the connection must close.
  bool Advance(std::string_view part);
  void Close();

 private:
  enum class Body : uint8_t { kHeldBack, kArriving, kWhole };

  std::string Header(const char* name) const;
  absl::StatusOr<std::string> ReadBody(size_t most_bytes);

  // These need `mutex_`.
  bool LetsBodyIn() const;
  void Resume();
  bool Send();

  MHD_Connection* const connection_;  // Gone after Close.
  const std::string method_;
  const std::string path_;
  const std::string host_ = Header("Host");
  const std::string origin_ = Header("Origin");
  const std::string authorization_ = Header("Authorization");
  const std::string content_type_ = Header("Content-Type");
  std::optional<uint64_t> length_;

  std::mutex mutex_;
  std::condition_variable body_ended_;
  Body stage_ = Body::kHeldBack;
  bool wants_body_ = false;
  bool suspended_ = false;
  bool closed_ = false;
  std::string body_;
  std::optional<HttpResponse> response_;
};

}  // namespace wits

#endif  // WITS_SERVER_METRICS_HTTP_EXCHANGE_H_
