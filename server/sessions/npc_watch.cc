#include "server/sessions/npc_watch.h"

#include <utility>

namespace wits {
namespace {

constexpr size_t kMostEntries = 200;
constexpr std::chrono::seconds kLapse{10};

// A moment costs a save, so saving is held to about a twentieth of the time.
constexpr int kRestPerSave = 20;

NpcWatch::Time Now() { return std::chrono::steady_clock::now(); }

}  // namespace

absl::Status NpcWatch::Step(MovableSession& session, const Tick& tick,
                            Decisions& decisions) {
  std::shared_ptr<const Moment> moment;
  if (const Time start = Now(); start >= next_moment_) {
    moment = std::make_shared<Moment>(session.MomentBefore(tick));
    sightings_.moment = moment;
    next_moment_ = start + kRestPerSave * (Now() - start);
  }
  auto explanation = std::make_shared<Explanation>();
  absl::Status status = session.Step(tick, decisions, id_, explanation.get());
  if (!status.ok()) return status;
  Note(*explanation);
  if (!explanation->queries.empty()) {
    sightings_.query = explanation;
    sightings_.query_moment = std::move(moment);
  }
  sightings_.explanation = std::move(explanation);
  return absl::OkStatus();
}

void NpcWatch::Note(const Explanation& explanation) {
  std::deque<TimelineEntry>& timeline = sightings_.timeline;
  const std::string state =
      explanation.path.empty() ? "" : explanation.path.back().name;
  const bool moved = timeline.empty() || timeline.back().state != state;
  if (!moved && !explanation.order && explanation.lines.empty()) return;
  if (timeline.size() == kMostEntries) timeline.pop_front();
  timeline.push_back(
      {explanation.time, state, explanation.order, explanation.lines});
}

const Sightings& NpcWatch::Look() {
  looked_ = Now();
  return sightings_;
}

bool NpcWatch::lapsed() const { return Now() - looked_ > kLapse; }

}  // namespace wits
