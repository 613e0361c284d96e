#include "server/metrics/http_exchange.h"

#include <microhttpd.h>

#include <array>
#include <functional>
#include <utility>

#include "absl/strings/numbers.h"

#include "core/base/text.h"

namespace wits {
namespace {

// A client that is still sending would see its connection reset, and not the
// answer. So a body that nobody wants is read and dropped, up to this size.
constexpr uint64_t kMostDroppedBytes = uint64_t{64} << 20;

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

}  // namespace

HttpExchange::HttpExchange(MHD_Connection* connection, std::string_view method,
                           std::string_view path)
    : connection_(connection), method_(method), path_(path) {
  uint64_t length = 0;
  if (Header("Transfer-Encoding").empty() &&
      absl::SimpleAtoi(Header("Content-Length"), &length)) {
    length_ = length;
  }
}

std::string HttpExchange::Header(const char* name) const {
  const char* const value =
      MHD_lookup_connection_value(connection_, MHD_HEADER_KIND, name);
  return value != nullptr ? value : "";
}

HttpRequest HttpExchange::request() {
  return {.method = method_,
          .path = path_,
          .host = host_,
          .origin = origin_,
          .authorization = authorization_,
          .content_type = content_type_,
          .read_body = std::bind_front(&HttpExchange::ReadBody, this)};
}

absl::StatusOr<std::string> HttpExchange::ReadBody(size_t most_bytes) {
  if (!length_) {
    return absl::InvalidArgumentError("the request needs a Content-Length");
  }
  if (*length_ > most_bytes) {
    return absl::ResourceExhaustedError(
        Cat("a request may be ", most_bytes >> 20, " MB"));
  }
  std::unique_lock lock(mutex_);
  wants_body_ = true;
  Resume();
  body_ended_.wait(lock, [&] { return stage_ == Body::kWhole || closed_; });
  if (closed_) return absl::InvalidArgumentError("the request ended early");
  return std::move(body_);
}

void HttpExchange::Respond(HttpResponse response) {
  const std::lock_guard lock(mutex_);
  response_ = std::move(response);
  Resume();
}

// The library calls once with the headers, with each part, and once at the end.
// It takes an answer at the first or the last, and repeats a suspended call.
bool HttpExchange::Advance(std::string_view part) {
  const std::lock_guard lock(mutex_);
  if (!part.empty()) {
    if (wants_body_) body_ += part;
    return true;
  }
  if (stage_ == Body::kHeldBack && LetsBodyIn()) {
    stage_ = Body::kArriving;
    return true;
  }
  if (stage_ == Body::kArriving) {
    stage_ = Body::kWhole;
    body_ended_.notify_one();
  }
  if (response_) return Send();
  suspended_ = true;
  MHD_suspend_connection(connection_);
  return true;
}

void HttpExchange::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  body_ended_.notify_one();
}

bool HttpExchange::LetsBodyIn() const {
  return wants_body_ || (response_ && Header("Expect").empty() &&
                         length_.value_or(0) <= kMostDroppedBytes);
}

// The library closes no connection while it is suspended.
void HttpExchange::Resume() {
  if (std::exchange(suspended_, false)) MHD_resume_connection(connection_);
}

bool HttpExchange::Send() {
  MHD_Response* const reply = MHD_create_response_from_buffer(
      response_->body.size(), response_->body.data(), MHD_RESPMEM_PERSISTENT);
  if (reply == nullptr) return false;
  MHD_add_response_header(reply, "Content-Type", response_->type);
  for (const auto& [name, value] : kHeaders) {
    MHD_add_response_header(reply, name, value);
  }
  const bool queued =
      MHD_queue_response(connection_, response_->status, reply) == MHD_YES;
  MHD_destroy_response(reply);
  return queued;
}

}  // namespace wits
