#include "server/studio/routes.h"

namespace wits::studio {

Routes AllRoutes() {
  Routes all;
  for (const Routes& some :
       {CurveRoutes(), FileRoutes(), LineRoutes(), LiveRoutes(), PackRoutes(),
        RuleRoutes(), SandboxRoutes(), SeekRoutes(), StagingRoutes(),
        StatsRoutes(), TrackRoutes()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace wits::studio
