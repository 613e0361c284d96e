// One entity over a stretch of a match: its timeline, and plots.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "server/studio/routes.h"
#include "server/studio/track.h"

namespace wits::studio {
namespace {

constexpr size_t kMostEntries = 400;
constexpr uint64_t kMostSamples = 500;
constexpr size_t kMostSeries = 10;

enum class Plotted : uint8_t { kScores, kFacts };
constexpr auto kPlottedNames =
    std::to_array<std::string_view>({"scores", "facts"});
WITS_JSON_ENUM(Plotted, Plotted, kPlottedNames)

struct TrackRequest {
  MatchRef match;
  EntityId id = 0;
  Count tick;               // The one that is shown,
  double from = 0, to = 0;  // and the times around it.
  std::optional<Plotted> plot;
  // Without them, those that look most telling.
  std::optional<ListUpTo<kMostSeries, std::string>> names;

  WITS_JSON(TrackRequest, match, id, tick, from, to, plot, names)
};

struct Graph {
  struct Series {
    std::string name;
    std::vector<std::optional<float>> values;

    WITS_JSON(Series, name, values)
  };

  Plotted of = Plotted::kScores;
  // Of a long stretch, only some ticks: those of its timeline are among them.
  std::vector<Count> ticks;
  std::vector<double> times;
  std::vector<Series> series;
  std::vector<std::string> names;  // All that could be asked for.

  WITS_JSON(Graph, of, ticks, times, series, names)
};

struct TrackAnswer {
  EntityId id = 0;
  bool complete = false;    // If not, asking again gives more.
  double from = 0, to = 0;  // The times that it covers.
  // It may start earlier, with the order that was under way.
  std::deque<TimelineEntry> timeline;
  std::map<std::string, std::string> archetypes;  // By id.
  // The last tick, up to the one shown, in which it was asked to speak.
  std::optional<Count> asked;
  std::shared_ptr<const Explanation> speech;
  std::optional<Graph> graph;

  WITS_JSON(TrackAnswer, id, complete, from, to, timeline, archetypes, asked,
            speech, graph)
};

// The ticks of a track that are wanted.
struct Window {
  const TrackPiece& PieceWith(uint64_t tick) const {
    return **std::ranges::lower_bound(track.pieces, tick, {},
                                      &TrackPiece::last);
  }
  double TimeOf(uint64_t tick) const {
    const TrackPiece& piece = PieceWith(tick);
    return piece.times[tick - piece.first];
  }

  const Track& track;
  uint64_t first = 0;
  uint64_t last = 0;
};

// Narrows the window if it has too many entries.
std::deque<TimelineEntry> TimelineOf(uint64_t shown, Window& window) {
  std::deque<TimelineEntry> timeline;
  for (const auto& piece : window.track.pieces) {
    for (const TimelineEntry& entry : piece->timeline) {
      if (entry.tick > window.last) break;
      if (entry.tick <= window.first && entry.order) timeline.clear();
      AddToTimeline(entry, timeline);
    }
  }
  while (timeline.size() > kMostEntries) {
    if (timeline.front().tick + timeline.back().tick > 2 * shown) {
      window.last = timeline.back().tick - 1;
      timeline.pop_back();
    } else {
      timeline.pop_front();
      window.first = std::max<uint64_t>(window.first, timeline.front().tick);
    }
  }
  return timeline;
}

class Grapher {
 public:
  Grapher(const Window& window, Plotted plotted)
      : window_(window), plotted_(plotted) {}

  Graph GraphOf(const TrackRequest& request,
                const std::deque<TimelineEntry>& timeline) const {
    Graph graph{plotted_};
    for (const uint64_t tick : SampledTicks(request.tick, timeline)) {
      graph.ticks.emplace_back(tick);
      graph.times.push_back(window_.TimeOf(tick));
    }
    std::set<std::string> names;
    for (const auto& piece : window_.track.pieces) {
      for (const auto& [name, values] : SeriesIn(*piece)) names.insert(name);
    }
    graph.names.assign(names.begin(), names.end());
    const std::vector<std::string>& wanted =
        request.names ? *request.names : std::as_const(graph.names);
    for (const std::string& name : wanted)
      graph.series.push_back(SeriesOf(name, graph.ticks));
    if (!request.names) KeepMostTelling(graph.series);
    return graph;
  }

 private:
  const TrackPiece::Series& SeriesIn(const TrackPiece& piece) const {
    return plotted_ == Plotted::kScores ? piece.scores : piece.facts;
  }

  std::set<uint64_t> SampledTicks(
      uint64_t shown, const std::deque<TimelineEntry>& timeline) const {
    std::set<uint64_t> ticks = {window_.first, shown, window_.last};
    const uint64_t stride = (window_.last - window_.first) / kMostSamples + 1;
    for (uint64_t tick = window_.first; tick < window_.last; ++tick) {
      if (tick % stride == 0) ticks.insert(tick);
    }
    for (const TimelineEntry& entry : timeline) ticks.insert(entry.tick);
    return {ticks.lower_bound(window_.first), ticks.upper_bound(window_.last)};
  }

  Graph::Series SeriesOf(const std::string& name,
                         const std::vector<Count>& ticks) const {
    Graph::Series series{name};
    for (const uint64_t tick : ticks) {
      std::optional<float>& value = series.values.emplace_back();
      const TrackPiece& piece = window_.PieceWith(tick);
      const auto found = SeriesIn(piece).find(name);
      const size_t index = tick - piece.first;
      if (found != SeriesIn(piece).end() && index < found->second.size() &&
          std::isfinite(found->second[index])) {
        value = found->second[index];
      }
    }
    return series;
  }

  // The highest scores, or the pack's own facts that change.
  void KeepMostTelling(std::vector<Graph::Series>& all) const {
    const bool of_scores = plotted_ == Plotted::kScores;
    const Schema built_in;
    std::map<std::string, float> interest;
    for (const auto& [name, values] : all) {
      const auto [low, high] = std::ranges::minmax(values);
      const bool own = built_in.Find(Scope::kEntity, name) == kNoIndex;
      interest[name] =
          of_scores ? high.value_or(0) : (own ? 2 : 0) + (low != high ? 1 : 0);
    }
    std::ranges::stable_sort(all, std::greater(), [&](const auto& each) {
      return interest[each.name];
    });
    all.resize(std::min<size_t>(all.size(), of_scores ? 5 : 3));
    std::ranges::sort(all, {}, &Graph::Series::name);
  }

  const Window& window_;
  const Plotted plotted_;
};

absl::StatusOr<TrackAnswer> TrackRoute(const Call& call,
                                       const TrackRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  const uint64_t shown = request.tick;
  if (auto status = run->Has(shown); !status.ok()) return status;
  const auto tick_at = [&](double time) {
    return std::clamp(run->past->history()->TickAt(time).value_or(0),
                      run->range.first, run->range.last);
  };
  const uint64_t first = std::min(tick_at(request.from), shown);
  const uint64_t last = std::max(tick_at(request.to), shown);
  const auto track = TrackOf(*run, request.id, first, shown, last);
  if (!track.ok()) return track.status();

  const uint64_t reached = std::min(last, track->pieces.back()->last());
  Window window{
      *track, std::min(std::max(first, track->pieces.front()->first), reached),
      reached};
  TrackAnswer answer{.id = request.id,
                     .complete = track->complete,
                     .timeline = TimelineOf(shown, window)};
  answer.from = window.TimeOf(window.first);
  answer.to = window.TimeOf(window.last);
  for (const auto& piece : track->pieces) {
    for (const auto& [id, archetype] : piece->archetypes)
      answer.archetypes[Cat(id)] = archetype;
    for (const auto& [tick, speech] : piece->speech) {
      if (tick > shown || tick < run->range.first) continue;
      answer.asked = tick;
      answer.speech = speech;
    }
  }
  if (request.plot) {
    answer.graph =
        Grapher(window, *request.plot).GraphOf(request, answer.timeline);
  }
  return answer;
}

}  // namespace

Routes TrackRoutes() { return {{"track", TrackRoute}}; }

}  // namespace wits::studio
