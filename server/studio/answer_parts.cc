#include <algorithm>
#include <deque>
#include <vector>

#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/session/why_not.h"
#include "server/curves/presets.h"
#include "server/studio/routes.h"

namespace wits::studio {

Json PlaceJson(SourcePos pos) {
  return {{"file", pos.file}, {"line", pos.line}};
}

Json DiagnosticsJson(std::vector<Diagnostic> diagnostics) {
  constexpr size_t kMostDiagnostics = 1000;
  std::ranges::stable_sort(diagnostics, {}, &Diagnostic::level);
  diagnostics.resize(std::min(diagnostics.size(), kMostDiagnostics));
  Json list = Json::array();
  for (const Diagnostic& each : diagnostics) {
    list.push_back({{"file", each.file},
                    {"line", each.line},
                    {"column", each.column},
                    {"level", NameOf(each.level)},
                    {"message", each.message}});
  }
  return list;
}

Json CurveJson(const Curve& curve) {
  Json json = {{"type", TypeName(curve)}};
  for (const auto& [name, member] : kCurveParameters) {
    json[name] = Widen(curve.*member);
  }
  return json;
}

Json TimelineJson(const std::deque<TimelineEntry>& timeline) {
  Json entries = Json::array();
  for (const TimelineEntry& entry : timeline) {
    entries.push_back({{"time", entry.time},
                       {"state", entry.state},
                       {"order", ToJson(entry.order)},
                       {"step", ToJson(entry.step)},
                       {"joint", ToJson(entry.joint)},
                       {"lines", ToJson(entry.lines)}});
  }
  return entries;
}

Answer WhyNotJson(const SavedTick& saved, const Inquiry& inquiry) {
  const absl::StatusOr<WhyNot> why_not = ExplainWhyNot(saved, inquiry);
  if (!why_not.ok()) return why_not.status();
  return Json{{"time", saved.tick.time}, {"whyNot", ToJson(*why_not)}};
}

}  // namespace wits::studio
