#include "server/stats/tallies.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wits {

void Occurrences::Add(const Now& now, EntityId id) {
  ++count;
  auto slice = std::ranges::lower_bound(slices, now.slice, {}, &Slice::index);
  if (slice == slices.end() || slice->index != now.slice)
    slice = slices.insert(slice, {now.slice, 0, now.For(id)});
  ++slice->count.value;
}

void Trouble::Add(const Moment& moment, size_t in_a_row) {
  ++count;
  if (in_a_row <= longest_run) return;
  longest_run = in_a_row;
  worst = moment;
}

void Durations::Add(Seconds duration) {
  if (!(duration > 0 && duration < kNever)) duration = 0;
  double steps_a_second = 1000;
  while (duration * steps_a_second >= 1000) steps_a_second /= 10;
  ++counts_[std::round(duration * steps_a_second) / steps_a_second];
  ++total_;
}

Seconds Durations::Median() const {
  const auto nth = [&](size_t index) {
    for (const auto& [duration, count] : counts_) {
      if (index < count) return duration;
      index -= count;
    }
    return 0.0;
  };
  const Seconds median = (nth((total_ - 1) / 2) + nth(total_ / 2)) / 2;
  return std::round(median * 10'000) / 10'000;
}

std::vector<OptionStats> OptionRows(const Tallies& tallies) {
  std::vector<OptionStats> rows;
  for (const auto& [archetype, of_archetype] : tallies.archetypes) {
    double all = 0;
    for (const auto& [name, option] : of_archetype.options)
      all += static_cast<double>(option.starts.count);
    const auto first = static_cast<ptrdiff_t>(rows.size());
    for (const auto& [name, option] : of_archetype.options) {
      if (option.starts.count == 0) continue;
      rows.push_back({archetype, name, option.starts.count,
                      static_cast<double>(option.starts.count) / all,
                      option.durations.Median(), option.flips.count,
                      option.starts.slices, option.flips.slices});
    }
    std::ranges::stable_sort(rows.begin() + first, rows.end(), std::greater(),
                             &OptionStats::share);
  }
  return rows;
}

std::vector<ConceptStats> ConceptRows(const Tallies& tallies) {
  std::vector<ConceptStats> rows;
  rows.reserve(tallies.concepts.size());
  for (const auto& [name, topic] : tallies.concepts) {
    rows.push_back({name, topic.spoken.count + topic.dropped.count,
                    topic.spoken.count, topic.dropped.count, topic.busy.count,
                    topic.unmatched.count, topic.spoken.slices,
                    topic.dropped.slices});
  }
  std::ranges::stable_sort(rows, std::greater(), [](const ConceptStats& row) {
    return row.asked.value;
  });
  return rows;
}

}  // namespace wits
