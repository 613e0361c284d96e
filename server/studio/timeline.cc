#include "server/studio/timeline.h"

#include <algorithm>
#include <utility>

namespace wits::studio {
namespace {

std::string WhyOut(const Explanation& explanation, const Session& session) {
  if (!explanation.exists) return "absent";
  if (session.FactOf(explanation.id, "alive") == Value(false))
    return "not alive";
  if (session.FactOf(explanation.id, "paused") == Value(true)) return "paused";
  return "";
}

}  // namespace

TimelineEntry EntryOf(uint64_t tick, const Explanation& explanation,
                      const Session& session) {
  const auto chosen =
      std::ranges::find(explanation.options, true, &OptionTrace::chosen);
  return {.tick = tick,
          .time = explanation.time,
          .state = explanation.path.empty() ? "" : explanation.path.back().name,
          .option = chosen == explanation.options.end() ? "" : chosen->name,
          .out = WhyOut(explanation, session),
          .order = explanation.order,
          .step = explanation.step,
          .joint = explanation.joint,
          .lines = explanation.lines};
}

void AddToTimeline(TimelineEntry entry, std::deque<TimelineEntry>& timeline) {
  if (timeline.empty() || entry.order || !entry.lines.empty() ||
      entry.state != timeline.back().state ||
      entry.out != timeline.back().out) {
    timeline.push_back(std::move(entry));
  }
}

}  // namespace wits::studio
