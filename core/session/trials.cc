#include "core/session/trials.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/facts/event_board.h"
#include "core/facts/spatial_index.h"
#include "core/pack/pack.h"
#include "core/session/session.h"
#include "core/session/supposition.h"

namespace wits {
namespace {

// Every trial loads the checkpoint, so a large session gets fewer.
constexpr size_t kMostTrials = 3000;
constexpr size_t kMostTrialBytes = size_t{256} << 20;

// The tick as it would be if the game had sent `change` too.
Tick With(const FactValue& change, const SavedTick& saved) {
  Tick tick = saved.tick;
  if (change.id == 0) {
    tick.world.push_back({change.name, change.value});
    return tick;
  }
  for (Event& event : tick.events) {
    if (event.id == change.id &&
        FindFact(event.facts, change.name) != nullptr) {
      event.facts.push_back({change.name, change.value});
    }
  }
  // Columns apply last, so the change is one more.
  for (FactColumn& column : tick.columns) {
    if (!column.rows.empty()) continue;
    column.rows.resize(tick.ids.size());
    std::iota(column.rows.begin(), column.rows.end(), 0);
  }
  tick.columns.push_back(
      {.key = static_cast<uint32_t>(saved.names.size() + tick.names.size()),
       .rows = {static_cast<uint32_t>(tick.ids.size())},
       .values = {change.value}});
  tick.names.push_back(change.name);
  tick.ids.push_back(change.id);
  return tick;
}

// Only the facts of the speaker and the world can be supposed.
SavedTick Supposing(const FactValue& change, SavedTick saved) {
  if (change.id == 0) {
    saved.supposed->push_back({Cat("world.", change.name), change.value});
  } else if (change.id == kSupposedSpeaker) {
    saved.supposed->push_back({change.name, change.value});
  }
  return saved;
}

// A change of a number or a position is measured against its size, and then by
// itself. Any other counts as whole.
std::pair<double, double> SizeOfChange(const Value& was, const Value& now) {
  const auto measure = [](double change, double from, double to) {
    return std::pair(change / std::max({from, to, 1.0}), change);
  };
  if (was.index() != now.index()) return {1, 1};
  if (const auto* const from = std::get_if<double>(&was)) {
    const double to = std::get<double>(now);
    return measure(std::abs(to - *from), std::abs(*from), std::abs(to));
  }
  if (const auto* const from = std::get_if<Position>(&was)) {
    const auto& to = std::get<Position>(now);
    return measure(Distance(*from, to), Distance(*from, {}), Distance(to, {}));
  }
  return {1, 1};
}

class ChangeSearch {
 public:
  ChangeSearch(const SavedTick& saved, const Inquiry& inquiry)
      : saved_(saved),
        inquiry_(inquiry),
        trials_left_(std::min(
            kMostTrials, kMostTrialBytes / (saved.checkpoint.size() + 1))) {}

  void Consider(const Explanation::Lever& lever, WhyNot& result) {
    const auto* const was = std::get_if<double>(&lever.fact.value);
    std::optional<Value> value =
        was != nullptr ? NearestNumber(lever, *was) : std::nullopt;
    const auto* const stood = std::get_if<Position>(&lever.fact.value);
    if (stood != nullptr) value = NearestPlace(lever, *stood);
    for (const Value& each : lever.values) {
      if (value) break;
      const bool tried = (was != nullptr || stood != nullptr) &&
                         each.index() == lever.fact.value.index();
      if (!tried && each != lever.fact.value && WinsWith(lever.fact, each))
        value = each;
    }
    if (!value) return;
    const std::pair size = SizeOfChange(lever.fact.value, *value);
    if (result.change && size >= smallest_) return;
    smallest_ = size;
    result.change = FactValue{lever.fact.id, lever.fact.name, *value};
    result.was = lever.fact.value;
    result.share = StandingWith(*result.change).share;
  }

 private:
  bool WinsWith(FactValue fact, const Value& value) {
    if (trials_left_ == 0) return false;
    --trials_left_;
    fact.value = value;
    const auto [chosen, share] = StandingWith(fact);
    // How a draw falls is luck, which the next tick would not have.
    return chosen || share;
  }

  Standing StandingWith(const FactValue& change) const {
    const auto explanation =
        saved_.supposed ? Replay(Supposing(change, saved_), {}, inquiry_)
                        : Replay(saved_, With(change, saved_), inquiry_);
    if (!explanation.ok()) return {};
    return StandingOf(*explanation, *saved_.pack, inquiry_.about);
  }

  std::optional<Value> NearestNumber(const Explanation::Lever& lever,
                                     double was) {
    std::vector<double> numbers;
    for (const Value& value : lever.values) {
      if (const auto* number = std::get_if<double>(&value))
        numbers.push_back(*number);
    }
    for (const double step :
         {0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3, 3e3, 1e4}) {
      numbers.insert(numbers.end(), {was - step, was + step});
    }
    // Whole numbers stay whole if they can: nobody has 0.01 of a medkit.
    const auto is_whole = [](double number) {
      return number == std::floor(number);
    };
    std::ranges::stable_sort(numbers, {}, [&](double number) {
      return std::pair(is_whole(was) && !is_whole(number),
                       std::abs(number - was));
    });
    const auto winner = std::ranges::find_if(numbers, [&](double number) {
      return number != was && WinsWith(lever.fact, number);
    });
    if (winner == numbers.end()) return std::nullopt;
    const double per_unit = is_whole(was) && is_whole(*winner) ? 1 : 100;
    double loses = was;
    double wins = *winner;
    while (true) {
      const double middle =
          std::round((loses + wins) / 2 * per_unit) / per_unit;
      if (!(std::min(loses, wins) < middle && middle < std::max(loses, wins)))
        return wins;
      (WinsWith(lever.fact, middle) ? wins : loses) = middle;
    }
  }

  // Goes toward the nearest place that wins, in whole units, only as far as it
  // must.
  std::optional<Value> NearestPlace(const Explanation::Lever& lever,
                                    const Position& was) {
    constexpr int kMostHalvings = 24;
    std::vector<Position> places;
    for (const Value& value : lever.values) {
      if (const auto* place = std::get_if<Position>(&value))
        places.push_back(*place);
    }
    std::ranges::stable_sort(
        places, {}, [&](const Position& at) { return Distance(was, at); });
    const auto winner = std::ranges::find_if(places, [&](const Position& at) {
      return at != was && WinsWith(lever.fact, at);
    });
    if (winner == places.end()) return std::nullopt;
    Position loses = was;
    Position wins = *winner;
    for (int i = 0; i < kMostHalvings; ++i) {
      Position middle = wins;
      for (size_t axis = 0; axis < middle.size(); ++axis) {
        // Adding zero leaves no negative zero.
        if (std::abs(wins[axis] - loses[axis]) > 1)
          middle[axis] = std::round(loses[axis] / 2 + wins[axis] / 2) + 0.0F;
      }
      if (middle == wins) break;
      (WinsWith(lever.fact, middle) ? wins : loses) = middle;
    }
    return wins;
  }

  const SavedTick& saved_;
  const Inquiry& inquiry_;
  size_t trials_left_;
  std::pair<double, double> smallest_;
};

}  // namespace

absl::StatusOr<Explanation> Replay(const SavedTick& saved, const Tick& tick,
                                   const Inquiry& inquiry) {
  if (saved.limits.stop != nullptr && *saved.limits.stop) {
    return absl::CancelledError();
  }
  if (saved.supposed) {
    return ExplainSupposing(*saved.pack, *saved.supposed, inquiry.about)
        .explanation;
  }
  absl::StatusOr<Session> session =
      Session::Load(saved.pack, saved.checkpoint, saved.limits);
  if (!session.ok()) return session.status();
  session->SetLanguage(saved.language);
  absl::Status status = session->AddNames(saved.names);
  Decisions decisions;
  Explanation explanation;
  if (status.ok())
    status = session->Step(tick, decisions, inquiry, explanation);
  if (!status.ok()) return status;
  return explanation;
}

Standing StandingOf(const Explanation& explanation, const Pack& pack,
                    std::string_view name) {
  Standing standing;
  const auto note = [&](const auto& traces) {
    for (const auto& each : traces) {
      if (!EqualsIgnoringCase(each.name, name)) continue;
      standing.chosen |= each.chosen;
      standing.share = std::max(standing.share, each.share);
    }
  };
  if (NamesOption(pack, name)) {
    note(explanation.options);
  } else {
    for (const QueryTrace& query : explanation.queries) note(query.rules);
  }
  return standing;
}

void FindSmallestChange(const SavedTick& saved, const Inquiry& inquiry,
                        std::span<const Explanation::Lever> levers,
                        WhyNot& result) {
  ChangeSearch search(saved, inquiry);
  for (const Explanation::Lever& lever : levers) search.Consider(lever, result);
}

}  // namespace wits
