#ifndef WITS_SERVER_STUDIO_ROUTES_H_
#define WITS_SERVER_STUDIO_ROUTES_H_

#include <deque>
#include <vector>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

#include "core/base/diagnostics.h"
#include "core/utility/kernels.h"
#include "server/sessions/session_host.h"
#include "server/studio/arguments.h"
#include "server/studio/workspace.h"

// What the page may ask. web/src/routes.ts gives the shape of each request and
// answer. The page is built into the program, so the two change together.
namespace wits::studio {

// A wrong argument fails the call whatever the route returns, so only a route
// that writes has to look at `args.status()`.
struct Call {
  Arguments args;
  const ServedPack& served;
  const Pack& pack;  // That of `served`.
  SessionHost& host;
  Workspace& workspace;
};

using Answer = absl::StatusOr<Json>;

// live_routes.cc
Answer StatusRoute(const Call& call);
Answer EntitiesRoute(const Call& call);
Answer WatchRoute(const Call& call);
Answer LiveWhyNotRoute(const Call& call);

// sandbox_routes.cc
Answer SandboxRoute(const Call& call);
Answer SandboxWhyNotRoute(const Call& call);
Answer ScenarioRoute(const Call& call);

// pack_routes.cc
Answer PackRoute(const Call& call);
Answer BrainRoute(const Call& call);

// rule_routes.cc
Answer RulesRoute(const Call& call);
Answer RuleRoute(const Call& call);
Answer QueryRoute(const Call& call);
Answer QueryWhyNotRoute(const Call& call);

// line_routes.cc
Answer LinesRoute(const Call& call);
Answer LineRoute(const Call& call);
Answer CellRoute(const Call& call);

// curve_routes.cc
Answer PresetsRoute(const Call& call);
Answer PlotRoute(const Call& call);
Answer ConsiderationRoute(const Call& call);

// file_routes.cc
Answer FilesRoute(const Call& call);
Answer FileRoute(const Call& call);
Answer CheckRoute(const Call& call);
Answer TestRoute(const Call& call);
Answer SaveRoute(const Call& call);

// answer_parts.cc: what several routes share.
Json PlaceJson(SourcePos pos);
Json DiagnosticsJson(std::vector<Diagnostic> diagnostics);
Json CurveJson(const Curve& curve);
Json TimelineJson(const std::deque<TimelineEntry>& timeline);
Answer WhyNotJson(const SavedTick& saved, const Inquiry& inquiry);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_ROUTES_H_
