#include "core/responses/deck.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace wits {
namespace {

template <typename Item>
void SaveMarks(std::span<const Item> items, std::span<const uint8_t> marks,
               ArchiveWriter& out) {
  out.PutCount(std::ranges::count(marks, 1));
  for (size_t i = 0; i < items.size(); ++i) {
    if (marks[i] != 0) out.Put<uint64_t>(items[i].identity);
  }
}

template <typename Item>
void LoadMarks(std::span<const Item> items, std::span<uint8_t> marks,
               CheckpointReader& in) {
  absl::flat_hash_set<uint64_t> marked;
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    marked.insert(in.Get<uint64_t>());
  }
  for (size_t i = 0; i < items.size(); ++i) {
    marks[i] = marked.contains(items[i].identity);
  }
}

}  // namespace

Deck::Deck(const ResponseProgram& program)
    : program_(program),
      retired_(program.rules().size()),
      used_(program.entries().size()) {}

const ResponseProgram::Entry* Deck::Draw(uint32_t rule, Random& random) {
  const ResponseProgram::Rule& winner = program_.rules()[rule];
  if (winner.matchonce) retired_[rule] = 1;
  if (winner.groups.empty()) return nullptr;
  // The compiler has broken every cycle among groups.
  for (uint32_t group = winner.groups[random.Below(winner.groups.size())];;) {
    const uint32_t index = DrawFrom(program_.groups()[group], random);
    if (index == kNoIndex) return nullptr;
    const ResponseProgram::Entry& entry = program_.entries()[index];
    if (entry.type == EntryType::kSilent) return nullptr;
    if (entry.type != EntryType::kResponse) return &entry;
    group = entry.group;
  }
}

uint32_t Deck::DrawFrom(const Group& group, Random& random) {
  if (group.permitrepeats && !group.sequential) {
    const auto entries = program_.entries().subspan(group.first_entry);
    const size_t drawn = random.Weighted(group.entry_count, [&](size_t i) {
      return std::max(entries[i].weight, 0.0F);
    });
    return drawn == group.entry_count ? kNoIndex : group.first_entry + drawn;
  }
  const auto next = [&] {
    return group.sequential ? NextInOrder(group) : DrawUnused(group, random);
  };
  uint32_t index = next();
  if (index == kNoIndex && !group.norepeat) {
    std::fill_n(used_.begin() + group.first_entry, group.entry_count, 0);
    index = next();
  }
  if (index != kNoIndex) used_[index] = 1;
  return index;
}

uint32_t Deck::NextInOrder(const Group& group) const {
  for (uint32_t i = 0; i < group.entry_count; ++i) {
    if (used_[group.first_entry + i] == 0) return group.first_entry + i;
  }
  return kNoIndex;
}

uint32_t Deck::DrawUnused(const Group& group, Random& random) {
  const std::span<const ResponseProgram::Entry> entries = program_.entries();
  choices_.clear();
  int8_t turn = INT8_MAX;
  const uint32_t end = group.first_entry + group.entry_count;
  for (uint32_t i = group.first_entry; i < end; ++i) {
    if (used_[i] != 0) continue;
    const ResponseProgram::Entry& entry = entries[i];
    if (entry.weight <= 0 || entry.turn > turn) continue;
    if (entry.odds < 100 && random.Below(100) >= entry.odds) continue;
    if (entry.turn < turn) choices_.clear();
    turn = entry.turn;
    choices_.push_back(i);
  }
  if (choices_.size() <= 1) return choices_.empty() ? kNoIndex : choices_[0];
  return choices_[random.Weighted(
      choices_.size(), [&](size_t i) { return entries[choices_[i]].weight; })];
}

void Deck::Save(ArchiveWriter& out) const {
  SaveMarks(program_.rules(), retired_, out);
  SaveMarks(program_.entries(), used_, out);
}

void Deck::Load(CheckpointReader& in) {
  LoadMarks(program_.rules(), retired_, in);
  LoadMarks(program_.entries(), used_, in);
  // A rule may have lost its `matchonce` since.
  for (size_t i = 0; i < retired_.size(); ++i) {
    if (!program_.rules()[i].matchonce) retired_[i] = 0;
  }
}

}  // namespace wits
