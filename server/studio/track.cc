#include "server/studio/track.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "core/base/text.h"

namespace wits::studio {
namespace {

// So that a piece usually starts at a keyframe.
constexpr uint64_t kTicksPerPiece = 2 * kTicksPerKeyframe;
// Each way from the tick that is shown.
constexpr uint64_t kMostPieces = 24;

uint64_t PieceWith(uint64_t tick) { return (tick - 1) / kTicksPerPiece; }

std::optional<float> ScoreOf(const OptionTrace& option) {
  if (option.committed) return std::nullopt;
  if (option.kind == OptionKind::kTactic) return option.share.value_or(0);
  float best = 0;
  for (const CandidateTrace& each : option.candidates)
    best = std::max(best, each.score);
  return best;
}

// Adds ticks to the end of a piece.
class Tracker {
 public:
  Tracker(EntityId id, TrackPiece& piece) : id_(id), piece_(piece) {}

  absl::Status Step(Player& player) {
    if (auto status = player.Step(id_, &seen_); !status.ok()) return status;
    const MovableSession& session = player.session();
    piece_.times.push_back(seen_.time);
    AddToTimeline(EntryOf(piece_.last(), seen_, session.session()),
                  piece_.timeline);
    for (const OptionTrace& option : seen_.options) {
      if (const auto score = ScoreOf(option))
        Note(*score, piece_.scores[option.name]);
    }
    NoteFacts(session);
    if (seen_.order) NoteArchetypes(session.session());
    if (!seen_.queries.empty()) {
      piece_.speech[piece_.last()] =
          std::make_shared<Explanation>(Explanation{.id = id_,
                                                    .time = seen_.time,
                                                    .queries = seen_.queries,
                                                    .lines = seen_.lines});
    }
    return absl::OkStatus();
  }

 private:
  void Note(float value, std::vector<float>& series) const {
    series.resize(piece_.times.size(), kUnknown);
    series.back() = value;
  }

  void NoteFacts(const MovableSession& session) {
    const Schema& schema = session.pack()->schema();
    for (FactId id = 0; id < schema.fact_count(); ++id) {
      const FactInfo& fact = schema.fact(id);
      if (schema.Find(fact.scope, fact.name) != id ||
          (fact.type != FactType::kNumber && fact.type != FactType::kBool)) {
        continue;
      }
      const bool of_world = fact.scope == Scope::kWorld;
      const Value value =
          session.session().FactOf(of_world ? 0 : id_, fact.name);
      auto& series = piece_.facts[Cat(of_world ? "world." : "", fact.name)];
      if (const auto* number = std::get_if<double>(&value))
        Note(static_cast<float>(*number), series);
      if (const auto* flag = std::get_if<bool>(&value)) Note(*flag, series);
    }
  }

  // They may be gone by the tick that is shown.
  void NoteArchetypes(const Session& session) {
    std::vector<EntityId> named = {seen_.order ? seen_.order->target : 0};
    if (seen_.joint) {
      named.push_back(seen_.joint->leader);
      for (const auto& each : seen_.joint->partners) named.push_back(each.id);
    }
    std::erase_if(named, [&](EntityId id) {
      return id == 0 || piece_.archetypes.contains(id);
    });
    if (named.empty()) return;
    for (const EntitySummary& each : session.View()) {
      if (std::ranges::count(named, each.id) > 0)
        piece_.archetypes[each.id] = each.archetype;
    }
  }

  const EntityId id_;
  TrackPiece& piece_;
  Explanation seen_;
};

// The piece of that number, played up to `last` or until the time is up.
absl::StatusOr<std::shared_ptr<const TrackPiece>> PieceOf(
    const MatchRun& run, EntityId id, uint64_t number, uint64_t last,
    const WorkTime& time) {
  const uint64_t first = std::max(number * kTicksPerPiece + 1, run.range.first);
  Past::Tracks& tracks = *run.past->tracks();
  std::shared_ptr<const TrackPiece> kept = tracks.Get({id, number});
  if (kept != nullptr && kept->first <= first && kept->last() >= last)
    return kept;
  const bool goes_on =
      kept != nullptr && kept->first <= first && kept->last() + 1 >= first;
  auto piece =
      std::make_shared<TrackPiece>(goes_on ? *kept : TrackPiece{first});
  const absl::Status played =
      run.PlayFrom(piece->last() + 1, [&](Player& player) {
        Tracker tracker(id, *piece);
        absl::Status status = tracker.Step(player);
        while (status.ok() && piece->last() < last && !time.is_up()) {
          status = player.Reach(piece->last() + 1);
          if (status.ok()) status = tracker.Step(player);
        }
        return status;
      });
  if (!played.ok()) return played;
  tracks.Put({id, number}, piece);
  return piece;
}

}  // namespace

absl::StatusOr<Track> TrackOf(const MatchRun& run, EntityId id, uint64_t first,
                              uint64_t around, uint64_t last) {
  const WorkTime time;
  const uint64_t middle = PieceWith(around);
  std::vector<uint64_t> numbers = {middle};
  for (uint64_t away = 1; away <= kMostPieces; ++away) {
    if (PieceWith(first) + away <= middle) numbers.push_back(middle - away);
    if (middle + away <= PieceWith(last)) numbers.push_back(middle + away);
  }
  Track track;
  for (const uint64_t number : numbers) {
    const uint64_t end = std::min((number + 1) * kTicksPerPiece, last);
    const auto piece = PieceOf(run, id, number, end, time);
    // A live match has meanwhile lost its oldest ticks.
    if (number < middle && absl::IsOutOfRange(piece.status())) continue;
    if (!piece.ok()) return piece.status();
    track.complete = (*piece)->last() >= end;
    if (number >= middle) {
      track.pieces.push_back(*piece);
    } else if ((*piece)->last() + 1 == track.pieces.front()->first) {
      track.pieces.push_front(*piece);
    }
    if (!track.complete) break;
  }
  return track;
}

}  // namespace wits::studio
