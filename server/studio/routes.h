#ifndef WITS_SERVER_STUDIO_ROUTES_H_
#define WITS_SERVER_STUDIO_ROUTES_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/json/forms.h"
#include "server/sessions/session_host.h"
#include "server/studio/workspace.h"

// What the page may ask. The page is built into the program, so the two change
// together, and its types are generated from these routes.
namespace wits::studio {

class Matches;

// What a route may reach.
struct Call {
  const ServedPack& served;
  const Pack& pack;  // That of `served`.
  SessionHost& host;
  Matches& matches;
  Workspace& workspace;
};

// Answers POST /studio/NAME with `function`, whose request and answer have a
// form in JSON. A request with a mistake in it never reaches the function.
struct Route {
  template <typename Request, typename Answer>
  Route(std::string_view route_name,
        absl::StatusOr<Answer> (*function)(const Call&, const Request&))
      : name(route_name),
        answer([function](const Call& call, const JsonReader& in) {
          Request request;
          ReadJson(in, request);
          return Print<Answer>(in.status().ok() ? function(call, request)
                                                : in.status());
        }),
        request_type(TypeScriptOf<Request>),
        answer_type(TypeScriptOf<Answer>) {}

  // For a request that says nothing.
  template <typename Answer>
  Route(std::string_view route_name,
        absl::StatusOr<Answer> (*function)(const Call&))
      : name(route_name),
        answer([function](const Call& call, const JsonReader&) {
          return Print(function(call));
        }),
        request_type([](TypeScript& types) {
          return types.Alias("Nothing", "Record<string, never>");
        }),
        answer_type(TypeScriptOf<Answer>) {}

  std::string_view name;
  std::function<absl::StatusOr<std::string>(const Call&, const JsonReader&)>
      answer;
  std::string (*request_type)(TypeScript&);
  std::string (*answer_type)(TypeScript&);

 private:
  template <typename Answer>
  static absl::StatusOr<std::string> Print(
      const absl::StatusOr<Answer>& answered) {
    if (!answered.ok()) return answered.status();
    return PrintJson(*answered);
  }
};

using Routes = std::vector<Route>;

// Each is in the file of its name.
Routes CurveRoutes();
Routes FileRoutes();
Routes LineRoutes();
Routes LiveRoutes();
Routes PackRoutes();
Routes RuleRoutes();
Routes SandboxRoutes();
Routes SeekRoutes();
Routes StagingRoutes();
Routes StatsRoutes();
Routes TrackRoutes();

Routes AllRoutes();

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_ROUTES_H_
