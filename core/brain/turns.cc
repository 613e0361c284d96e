#include "core/brain/turns.h"

#include <algorithm>

#include "core/facts/fact_archive.h"

namespace wits {

bool VaryingTurns::Take(Row row, Seconds period) {
  if (row >= last_.size()) last_.resize(roster_.row_count(), kLongAgo);
  Seconds& last = last_[row];
  // Those who arrive together are spread over the period.
  if (last == kLongAgo)
    last = clock_.now - period * FixedTurns::MomentOf(roster_.id(row));
  if (!clock_.Reached(last + period)) return false;
  last = clock_.now;
  return true;
}

void VaryingTurns::Save(std::span<const Row> entities,
                        ArchiveWriter& out) const {
  const auto has_had_one = [&](Row row) {
    return row < last_.size() && last_[row] != kLongAgo;
  };
  out.PutCount(std::ranges::count_if(entities, has_had_one));
  for (const Row row : entities) {
    if (!has_had_one(row)) continue;
    PutRow(roster_, row, out);
    out.Put<double>(last_[row]);
  }
}

void VaryingTurns::Load(CheckpointReader& in) {
  for (size_t n = in.format() == 1 ? 0 : in.GetCount(); n > 0 && in.ok(); --n) {
    last_.resize(roster_.row_count(), kLongAgo);
    const Row row = GetRow(roster_, in);
    last_[row] = in.GetTime();
  }
}

}  // namespace wits
