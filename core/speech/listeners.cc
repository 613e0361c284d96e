#include "core/speech/listeners.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace wits {

void Listeners::BeginTick() {
  names_indexed_ = false;
  space_indexed_ = false;
}

Row Listeners::Named(std::string_view name) {
  if (!std::exchange(names_indexed_, true)) IndexNames();
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? kNobody : found->second;
}

void Listeners::IndexNames() {
  by_name_.clear();
  for (Row row = kFirstEntityRow; row < facts_.roster().row_count(); ++row) {
    if (!facts_.IsAlive(row)) continue;
    for (const KeyId key : {keys_.who, keys_.name}) {
      if (const ScriptValue name = entities_.Own(row, key)) {
        AddName(name.ToText(), row);
      }
    }
    if (EqualsIgnoringCase(entities_.ClassOf(row).text, "player")) {
      AddName("!player", row);
    }
  }
}

void Listeners::AddName(std::string_view name, Row row) {
  Row& holder = by_name_.try_emplace(name, row).first->second;
  if (facts_.roster().id(row) < facts_.roster().id(holder)) holder = row;
}

std::span<const Row> Listeners::Near(Row sender, float range) {
  rows_.clear();
  if (!std::exchange(space_indexed_, true)) {
    space_.Clear();
    space_.AddAllLiving(facts_);
  }
  space_.Find({PositionOf(facts_, sender), range, sender, kMost}, rows_);
  return Nearest(sender);
}

std::span<const Row> Listeners::NearInGroup(Row sender, float range) {
  rows_.clear();
  const GroupId group = facts_.roster().group_of(sender);
  if (group == kNoIndex) return {};
  for (const Row row : facts_.roster().groups()[group].members) {
    if (row != sender && facts_.IsAlive(row) &&
        Distance(PositionOf(facts_, sender), PositionOf(facts_, row)) <=
            range) {
      rows_.push_back(row);
    }
  }
  return Nearest(sender);
}

std::span<const Row> Listeners::Nearest(Row sender) {
  if (rows_.size() > kMost) {
    const Position from = PositionOf(facts_, sender);
    std::ranges::nth_element(rows_, rows_.begin() + kMost, {}, [&](Row row) {
      return std::pair(Distance(from, PositionOf(facts_, row)),
                       facts_.roster().id(row));
    });
    rows_.resize(kMost);
  }
  facts_.roster().SortById(rows_);
  return rows_;
}

}  // namespace wits
