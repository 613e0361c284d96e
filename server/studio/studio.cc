#include "server/studio/studio.h"

#include <algorithm>
#include <memory>
#include <string_view>

#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "server/studio/matches.h"
#include "server/studio/page_files.h"
#include "server/studio/routes.h"
#include "server/studio/same_site.h"

namespace wits {
namespace studio {
namespace {

constexpr std::string_view kPrefix = "/studio/";
constexpr size_t kMostRequestBytes = size_t{16} << 20;
constexpr size_t kMostJsonValues = 100'000;

int HttpStatusOf(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kUnauthenticated:
      return 401;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kAborted:
    case absl::StatusCode::kFailedPrecondition:
      return 409;
    case absl::StatusCode::kResourceExhausted:
      return 413;
    case absl::StatusCode::kInternal:
      return 500;
    default:
      return 400;
  }
}

const char* TypeOf(std::string_view file) {
  if (file.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (file.ends_with(".css")) return "text/css; charset=utf-8";
  if (file.ends_with(".txt")) return "text/plain; charset=utf-8";
  return "text/html; charset=utf-8";
}

// A parsed value takes many times the bytes of its text, so they are counted
// first. Outside strings, each but the first follows one of these characters.
bool HasTooManyValues(std::string_view json) {
  size_t values = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (!in_string && (c == ',' || c == '[' || c == '{')) ++values;
  }
  return values > kMostJsonValues;
}

class Studio {
 public:
  Studio(SessionHost& host, const StudioOptions& options)
      : host_(host),
        options_(options),
        matches_(host, options.keeps_history, options.recordings),
        workspace_(options.edit ? host.packs().folder() : "") {}

  HttpResponse Respond(const HttpRequest& request) {
    if (!request.path.starts_with(kPrefix)) return Page(request);
    if (request.method != "POST") return {405, "only POST is answered\n"};
    const absl::StatusOr<std::string> answer = Dispatch(request);
    if (!answer.ok()) {
      return {HttpStatusOf(answer.status()),
              Cat(answer.status().message(), "\n")};
    }
    return {200, *answer, "application/json"};
  }

 private:
  HttpResponse Page(const HttpRequest& request) const {
    const std::string_view name =
        request.path.size() > 1 ? request.path.substr(1) : "index.html";
    const auto file = page_.find(name);
    if (file == page_.end()) {
      return {404,
              "there is no such page; try /, /metrics, /healthz or /readyz\n"};
    }
    if (request.method != "GET" && request.method != "HEAD") {
      return {405, "only GET and HEAD are answered\n"};
    }
    return {200, file->second, TypeOf(name)};
  }

  absl::Status Admit(const HttpRequest& request) const {
    if (auto status = CheckOrigin(request); !status.ok()) return status;
    // Whatever name another site gave this server, it lacks the token.
    if (!options_.accepts) {
      return CheckHost(request, options_.address.host);
    }
    return options_.accepts(request.authorization)
               ? absl::OkStatus()
               : absl::UnauthenticatedError(
                     "this server needs a token from its --token-file");
  }

  absl::StatusOr<std::string> Dispatch(const HttpRequest& request) {
    if (auto status = Admit(request); !status.ok()) return status;
    const std::string_view name = request.path.substr(kPrefix.size());
    const auto route = std::ranges::find(routes_, name, &Route::name);
    if (route == routes_.end())
      return absl::NotFoundError("there is no such route");
    const absl::StatusOr<std::string> body =
        request.read_body(kMostRequestBytes);
    if (!body.ok()) return body.status();
    if (HasTooManyValues(*body)) {
      return absl::ResourceExhaustedError(
          Cat("a request may hold ", kMostJsonValues, " values"));
    }
    const auto object =
        nlohmann::json::parse(*body, nullptr, /*allow_exceptions=*/false);
    if (!object.is_object()) {
      return absl::InvalidArgumentError("the request must be a JSON object");
    }
    absl::Status mistake;
    const std::shared_ptr<const ServedPack> served = host_.packs().Current();
    const Call call{*served, *served->pack, host_, matches_, workspace_};
    return route->answer(call, JsonReader(object, mistake));
  }

  SessionHost& host_;
  const StudioOptions options_;
  const Routes routes_ = AllRoutes();
  const FileMap page_ = StudioPageFiles();
  Matches matches_;
  Workspace workspace_;
};

}  // namespace
}  // namespace studio

absl::StatusOr<HttpHandler> OpenStudio(SessionHost& host,
                                       const StudioOptions& options) {
  if (options.edit && host.packs().folder().empty()) {
    return absl::InvalidArgumentError(
        "--edit needs a pack on disk; `wits init DIR` makes one");
  }
  if (options.edit && !options.accepts && !options.address.IsLoopback()) {
    return absl::InvalidArgumentError(
        Cat("--edit would let anyone who reaches ", options.address.ToString(),
            " change the pack; add --token-file, or keep --admin on loopback"));
  }
  return HttpHandler(
      std::bind_front(&studio::Studio::Respond,
                      std::make_shared<studio::Studio>(host, options)));
}

}  // namespace wits
