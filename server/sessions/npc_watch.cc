#include "server/sessions/npc_watch.h"

#include <utility>

namespace wits {
namespace {

constexpr size_t kMostEntries = 200;
constexpr std::chrono::seconds kLapse{10};

// Saving ticks is held to about a twentieth of the time.
constexpr int kRestPerSave = 20;

NpcWatch::Time Now() { return std::chrono::steady_clock::now(); }

}  // namespace

void AddToTimeline(const Explanation& tick,
                   std::deque<TimelineEntry>& timeline) {
  const std::string state = tick.path.empty() ? "" : tick.path.back().name;
  const bool moved = timeline.empty() || timeline.back().state != state;
  if (!moved && !tick.order && tick.lines.empty()) return;
  timeline.push_back(
      {tick.time, state, tick.order, tick.lines, tick.step, tick.joint});
}

absl::Status NpcWatch::Step(MovableSession& session, const Tick& tick,
                            Decisions& decisions) {
  std::shared_ptr<const SavedTick> saved;
  if (const Time start = Now(); start >= next_save_) {
    saved = std::make_shared<SavedTick>(session.SaveTick(tick));
    report_.saved = saved;
    next_save_ = start + kRestPerSave * (Now() - start);
  }
  auto explanation = std::make_shared<Explanation>();
  absl::Status status = session.Step(tick, decisions, id_, explanation.get());
  if (!status.ok()) return status;
  AddToTimeline(*explanation, report_.timeline);
  if (report_.timeline.size() > kMostEntries) report_.timeline.pop_front();
  if (!explanation->queries.empty()) {
    report_.query = explanation;
    report_.saved_query = std::move(saved);
  }
  report_.explanation = std::move(explanation);
  return absl::OkStatus();
}

const WatchReport& NpcWatch::Look() {
  looked_ = Now();
  return report_;
}

bool NpcWatch::lapsed() const { return Now() - looked_ > kLapse; }

}  // namespace wits
