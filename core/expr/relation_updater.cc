#include "core/expr/relation_updater.h"

#include <algorithm>
#include <cmath>

#include "core/facts/spatial_index.h"
#include "core/facts/values.h"

namespace wits {

void RelationUpdater::Update(RelationId relation) {
  const RelationRule& rule = program_.relations[relation];
  const Work::Blame blame(batch_.scene().sets.work(), rule.text);
  if (rule.per_second != kNoIndex) Drift(relation);
  if (rule.each) Observe(relation);
}

void RelationUpdater::Drift(RelationId relation) {
  const Roster& roster = facts_.roster();
  const FactInfo& info = facts_.schema().relation(relation).value;
  Relations& relations = facts_.mutable_relations();
  const Seconds elapsed = batch_.scene().clock.elapsed;
  writes_.clear();
  for (Row row = kFirstEntityRow; row < roster.row_count(); ++row) {
    const std::span<const Relations::Entry> entries =
        relations.Of(relation, row);
    if (entries.empty() ||
        !relations.SpeaksForTable(relation, row, facts_.column(kAlive)))
      continue;
    for (const Relations::Entry& entry : entries)
      writes_.push_back({row, entry.about, entry.value});
  }
  if (!batch_.scene().sets.work().Spend(writes_.size())) return;
  holders_.resize(kBatchSize);
  subjects_.resize(kBatchSize);
  for (size_t first = 0; first < writes_.size(); first += kBatchSize) {
    const size_t count = std::min(kBatchSize, writes_.size() - first);
    for (size_t i = 0; i < count; ++i) {
      holders_[i] = writes_[first + i].holder;
      subjects_[i] = writes_[first + i].about;
    }
    batch_.ResetToPairs({holders_.data(), count}, {subjects_.data(), count});
    const float* const speeds =
        batch_.Evaluate(program_.relations[relation].per_second);
    for (size_t i = 0; i < count; ++i) {
      const double step = speeds[i] * elapsed;
      float& value = writes_[first + i].value[0];
      if (!std::isnan(step))
        value = std::clamp(Narrow(value + step), info.low, info.high);
    }
  }
  for (const auto& [holder, about, value] : writes_)
    relations.Adjust(relation, holder, about, value[0]);
}

void RelationUpdater::Observe(RelationId relation) {
  const Roster& roster = facts_.roster();
  const Expr& each = *program_.relations[relation].each;
  holders_.clear();
  for (Row row = kFirstEntityRow; row < roster.row_count(); ++row) {
    if (facts_.IsAlive(row)) holders_.push_back(row);
  }
  writes_.clear();
  batch_.ForEach(holders_, {}, [&](size_t) {
    batch_.ForEachMember({each.set, each.node}, batch_.lanes(),
                         [&](Batch& pairs, const uint32_t*) {
                           ListObservations(relation, pairs,
                                            pairs.Where(each.where));
                         });
  });
  KeepNearestOfLast(facts_.schema().relation(relation).keep);
  // In a shared table, the lowest id has the last word.
  if (facts_.schema().relation(relation).shared) {
    std::ranges::sort(writes_, std::greater(), [&](const Write& write) {
      return roster.id(write.holder);
    });
  }
  Relations& relations = facts_.mutable_relations();
  const Clock& clock = batch_.scene().clock;
  for (size_t i = 0; i < writes_.size(); ++i) {
    const auto& [holder, about, value] = writes_[i];
    relations.Write(relation, holder, {about, value, clock.now, clock.tick});
    if (i + 1 == writes_.size() || writes_[i + 1].holder != holder)
      relations.Trim(relation, holder);
  }
}

// Without `is`, an entry keeps its value and only becomes new.
void RelationUpdater::ListObservations(RelationId relation, Batch& pairs,
                                       const LaneSet& members) {
  const RelationRule& rule = program_.relations[relation];
  const RelationInfo& info = facts_.schema().relation(relation);
  const NodeId source = rule.is == kNoIndex ? rule.initial : rule.is;
  for (const size_t pair : members) {
    Write write{pairs.self(pair), pairs.other(pair)};
    if (!writes_.empty() && writes_.back().holder != write.holder)
      KeepNearestOfLast(info.keep);
    const Relations::Entry* const held =
        rule.is == kNoIndex
            ? facts_.relations().Find(relation, write.holder, write.about)
            : nullptr;
    if (held != nullptr) {
      write.value = held->value;
    } else if (info.value.type == FactType::kPosition) {
      write.value = pairs.PositionOf(source, pair);
    } else {
      write.value = {std::clamp(pairs.Evaluate(source)[pair], info.value.low,
                                info.value.high)};
    }
    if (IsKnown(write.value) && batch_.scene().sets.work().MakeRoom(writes_))
      writes_.push_back(write);
  }
}

void RelationUpdater::KeepNearestOfLast(size_t most) {
  if (writes_.size() <= most) return;
  const Row holder = writes_.back().holder;
  if (writes_[writes_.size() - most - 1].holder != holder) return;
  auto first = writes_.end();
  while (first != writes_.begin() && first[-1].holder == holder) --first;
  const auto end = first + static_cast<ptrdiff_t>(most);
  std::ranges::nth_element(
      first, end, writes_.end(), {}, [&](const Write& each) {
        return std::pair(Distance(PositionOf(facts_, holder),
                                  PositionOf(facts_, each.about)),
                         facts_.roster().id(each.about));
      });
  writes_.erase(end, writes_.end());
}

}  // namespace wits
