// The routes of live_routes.cc still build their JSON by hand, and have their
// types in web/src/routes.ts. This file goes once each is a Route.
#ifndef WITS_SERVER_STUDIO_UNTYPED_ROUTES_H_
#define WITS_SERVER_STUDIO_UNTYPED_ROUTES_H_

#include <array>
#include <string>
#include <utility>

#include "nlohmann/json.hpp"

#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"

namespace wits::studio::untyped {

using Json = nlohmann::json;
using Answer = absl::StatusOr<Json>;

struct Arguments {
  uint64_t Id(const char* key) const {
    const auto member = request.Member(key);
    return member ? member->Id() : 0;
  }
  std::string Text(const char* key) const {
    const auto member = request.Member(key);
    return member ? member->Text() : "";
  }

  const JsonReader& request;
};

struct Call : studio::Call {
  Arguments args;
};

template <typename T>
Json ToJson(const T& value) {
  Json json;
  WriteJson(value, JsonWriter(json));
  return json;
}

inline Json DiagnosticsJson(std::vector<Diagnostic> diagnostics) {
  return ToJson(Shown(std::move(diagnostics)));
}

inline Json TimelineJson(const std::deque<TimelineEntry>& timeline) {
  return ToJson(timeline);
}

inline Answer WhyNotJson(const SavedTick& saved, const Inquiry& inquiry) {
  const absl::StatusOr<WhyNotAnswer> answer = AnswerWhyNot(saved, inquiry);
  if (!answer.ok()) return answer.status();
  return ToJson(*answer);
}

Answer StatusRoute(const Call& call);
Answer EntitiesRoute(const Call& call);
Answer WatchRoute(const Call& call);
Answer LiveWhyNotRoute(const Call& call);

struct Route {
  std::string_view name;
  Answer (*answer)(const Call&);
};

inline constexpr auto kRoutes = std::to_array<Route>({
    {"status", StatusRoute},
    {"entities", EntitiesRoute},
    {"watch", WatchRoute},
    {"liveWhyNot", LiveWhyNotRoute},
});

}  // namespace wits::studio::untyped

#endif  // WITS_SERVER_STUDIO_UNTYPED_ROUTES_H_
