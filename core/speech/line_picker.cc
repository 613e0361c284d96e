#include "core/speech/line_picker.h"

#include <algorithm>

#include "core/base/hash.h"

namespace wits {

LinePicker::LinePicker(const ResponseProgram& program, LineFiller& filler)
    : program_(program),
      filler_(filler),
      retired_(program.rules().size()),
      used_(program.entries().size()),
      last_(program.groups().size(), kNoIndex) {}

LinePicker::Drawn LinePicker::Draw(uint32_t rule, Random& random) {
  const ResponseProgram::Rule& winner = program_.rules()[rule];
  if (winner.odds < 100 && random.Below(100) >= winner.odds) {
    return {.reason = QueryReason::kRuleOdds};
  }
  if (winner.matchonce) retired_[rule] = 1;
  if (winner.groups.empty()) return {.reason = QueryReason::kNoLine};
  // The compiler has broken every cycle among groups.
  for (uint32_t group = winner.groups[random.Below(winner.groups.size())];;) {
    const uint32_t index = DrawFrom(group, random);
    if (index == kNoIndex) {
      return {.reason = WhySilent(program_.groups()[group])};
    }
    last_[group] = index;
    const ResponseProgram::Entry& entry = program_.entries()[index];
    if (entry.type == EntryType::kSilent) {
      return {.reason = QueryReason::kNoLine};
    }
    if (entry.type != EntryType::kResponse) return {&entry};
    group = entry.group;
  }
}

std::pair<uint32_t, uint32_t> LinePicker::Find(uint32_t rule,
                                               const Line& line) const {
  for (const uint32_t id : program_.rules()[rule].groups) {
    const Group& group = program_.groups()[id];
    for (uint32_t i = 0; i < group.entry_count; ++i) {
      const ResponseProgram::Entry& entry =
          program_.entries()[group.first_entry + i];
      // An older SDK tells of a line without its key.
      if (!entry.key.empty() && (line.key.empty() ? entry.text == line.text
                                                  : entry.key == line.key)) {
        return {id, group.first_entry + i};
      }
    }
  }
  return {kNoIndex, kNoIndex};
}

const ResponseProgram::Entry* LinePicker::Spend(uint32_t rule, const Line& line,
                                                Random& random) {
  if (program_.rules()[rule].matchonce) retired_[rule] = 1;
  const auto [id, entry] = Find(rule, line);
  if (entry == kNoIndex) return Draw(rule, random).entry;
  const Group& group = program_.groups()[id];
  if (used_[entry] != 0 && !group.norepeat)  // So a new cycle had begun.
    std::fill_n(used_.begin() + group.first_entry, group.entry_count, 0);
  used_[entry] = group.permitrepeats && !group.sequential ? 0 : 1;
  last_[id] = entry;
  return &program_.entries()[entry];
}

uint32_t LinePicker::DrawFrom(uint32_t group_index, Random& random) {
  const Group& group = program_.groups()[group_index];
  const auto roll = [&]() -> uint64_t {
    return group.has_odds ? random.Below(UINT32_MAX) : 0;
  };
  uint64_t rolls = roll();
  if (group.permitrepeats && !group.sequential) {
    return DrawAny(group, rolls, random);
  }
  const auto next = [&] {
    return group.sequential
               ? NextInOrder(group)
               : DrawUnused(group, last_[group_index], rolls, random);
  };
  uint32_t index = next();
  if (index == kNoIndex && !group.norepeat) {
    std::fill_n(used_.begin() + group.first_entry, group.entry_count, 0);
    if (group.from_script) rolls = roll();
    index = next();
  }
  if (index != kNoIndex) used_[index] = 1;
  return index;
}

bool LinePicker::TakesPart(uint32_t entry, uint64_t rolls) const {
  const uint8_t odds = program_.entries()[entry].odds;
  return odds == 100 || Random(Mix(rolls, entry)).Below(100) < odds;
}

uint32_t LinePicker::DrawAny(const Group& group, uint64_t rolls,
                             Random& random) const {
  const size_t drawn = random.Weighted(group.entry_count, [&](size_t i) {
    const auto entry = static_cast<uint32_t>(group.first_entry + i);
    return group.from_script || (TakesPart(entry, rolls) && CanBeSaid(entry))
               ? std::max(program_.entries()[entry].weight, 0.0F)
               : 0.0F;
  });
  return drawn == group.entry_count ? kNoIndex : group.first_entry + drawn;
}

uint32_t LinePicker::NextInOrder(const Group& group) {
  for (uint32_t i = 0; i < group.entry_count; ++i) {
    const uint32_t entry = group.first_entry + i;
    if (used_[entry] != 0 || !CanBeSaid(entry)) continue;
    // Those that were passed over have had their turn.
    if (group.has_blanks) std::fill_n(used_.begin() + group.first_entry, i, 1);
    return entry;
  }
  return kNoIndex;
}

uint32_t LinePicker::DrawUnused(const Group& group, uint32_t last,
                                uint64_t rolls, Random& random) {
  const std::span<const ResponseProgram::Entry> entries = program_.entries();
  choices_.clear();
  int8_t turn = INT8_MAX;
  const uint32_t end = group.first_entry + group.entry_count;
  for (uint32_t i = group.first_entry; i < end; ++i) {
    if (used_[i] != 0) continue;
    const ResponseProgram::Entry& entry = entries[i];
    if (entry.weight <= 0 || entry.turn > turn) continue;
    if (!TakesPart(i, rolls) || !CanBeSaid(i)) continue;
    if (entry.turn < turn) choices_.clear();
    turn = entry.turn;
    choices_.push_back(i);
  }
  AvoidRepeat(group, last);
  if (choices_.size() <= 1) return choices_.empty() ? kNoIndex : choices_[0];
  return choices_[random.Weighted(
      choices_.size(), [&](size_t i) { return entries[choices_[i]].weight; })];
}

void LinePicker::AvoidRepeat(const Group& group, uint32_t last) {
  if (std::erase(choices_, last) == 0 || !choices_.empty()) return;
  // Odds may have left the others out. One that is no rarer stands in, so the
  // group speaks as often as it would have, and a rare line stays rare.
  const std::span<const ResponseProgram::Entry> entries = program_.entries();
  const uint32_t end = group.first_entry + group.entry_count;
  for (uint32_t i = group.first_entry; i < end; ++i) {
    if (i != last && used_[i] == 0 && entries[i].weight > 0 &&
        entries[i].turn <= entries[last].turn &&
        entries[i].odds >= entries[last].odds && CanBeSaid(i)) {
      choices_.push_back(i);
    }
  }
  if (choices_.empty()) choices_.push_back(last);
}

QueryReason LinePicker::WhySilent(const Group& group) const {
  QueryReason reason = QueryReason::kNoLine;
  const uint32_t end = group.first_entry + group.entry_count;
  for (uint32_t i = group.first_entry; i < end; ++i) {
    if (group.norepeat && used_[i] != 0) {
      reason = QueryReason::kUsedUp;
    } else if (program_.entries()[i].weight > 0 && CanBeSaid(i)) {
      return QueryReason::kLineOdds;
    }
  }
  return reason;
}

}  // namespace wits
