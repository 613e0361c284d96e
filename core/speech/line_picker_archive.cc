// The part of LinePicker that is saved, and loaded into a pack that may have
// changed.
#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"

#include "core/base/losses.h"
#include "core/speech/line_picker.h"

namespace wits {
namespace {

using Mark = LinePicker::Mark;

// The marks of a save, each with the rule or group that it was made in.
struct SavedMarks {
  std::vector<Mark> marks;
  std::vector<std::string_view> names;
};

void PutMarks(std::string_view name, std::span<const Mark> marks,
              ArchiveWriter& out) {
  out.PutText(name);
  out.PutCount(marks.size());
  for (const Mark& mark : marks) {
    out.Put<uint8_t>(static_cast<uint8_t>(mark.kind));
    out.Put<uint64_t>(mark.identity);
  }
}

// Returns whether there were any.
bool GetMarks(CheckpointReader& in, SavedMarks& saved) {
  const std::string_view name = in.GetText();
  const size_t count = in.GetCount();
  for (size_t n = count; n > 0 && in.ok(); --n) {
    const auto kind = static_cast<Mark::Kind>(in.Get<uint8_t>());
    if (kind > Mark::Kind::kLastEntry) in.Fail();
    saved.marks.push_back({kind, in.Get<uint64_t>()});
    saved.names.push_back(name);
  }
  return count > 0;
}

void GetMarksOfFormat1(CheckpointReader& in, SavedMarks& saved) {
  for (const auto kind : {Mark::Kind::kSpentRule, Mark::Kind::kUsedEntry}) {
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      saved.marks.push_back({kind, in.Get<uint64_t>()});
      saved.names.emplace_back();
    }
  }
}

}  // namespace

// The shelved marks, then those of each rule and group, then an empty list.
void LinePicker::Save(ArchiveWriter& out) const {
  PutMarks("", shelved_, out);
  for (size_t i = 0; i < retired_.size(); ++i) {
    if (retired_[i] == 0) continue;
    const ResponseProgram::Rule& rule = program_.rules()[i];
    const Mark mark = {Mark::Kind::kSpentRule, rule.identity};
    PutMarks(rule.name, {&mark, 1}, out);
  }
  const std::span<const ResponseProgram::Entry> entries = program_.entries();
  std::vector<Mark> marks;
  for (uint32_t index = 0; index < last_.size(); ++index) {
    const Group& group = program_.groups()[index];
    marks.clear();
    const uint32_t end = group.first_entry + group.entry_count;
    for (uint32_t i = group.first_entry; i < end; ++i) {
      if (used_[i] == 0) continue;
      marks.push_back({Mark::Kind::kUsedEntry, entries[i].identity});
    }
    if (last_[index] != kNoIndex) {
      marks.push_back({Mark::Kind::kLastEntry, entries[last_[index]].identity});
    }
    if (!marks.empty()) PutMarks(program_.group_name(index), marks, out);
  }
  PutMarks("", {}, out);
}

void LinePicker::Load(CheckpointReader& in) {
  SavedMarks saved;
  size_t shelved_before = 0;
  if (in.format() == 1) {
    GetMarksOfFormat1(in, saved);
  } else {
    GetMarks(in, saved);
    shelved_before = saved.marks.size();
    for (bool more = true; more;) more = GetMarks(in, saved);
  }
  if (!in.ok() || saved.marks.empty()) return;
  const std::vector<bool> placed = Place(saved.marks);
  for (size_t i = 0; i < placed.size(); ++i) {
    if (placed[i]) continue;
    const Mark& mark = shelved_.emplace_back(saved.marks[i]);
    if (i < shelved_before || mark.kind == Mark::Kind::kLastEntry) continue;
    in.losses().Add(
        mark.kind == Mark::Kind::kSpentRule ? "spent rule" : "used line of",
        saved.names[i]);
  }
  shelved_.erase(shelved_.begin(),
                 shelved_.end() - static_cast<ptrdiff_t>(
                                      std::min(shelved_.size(), kMostShelved)));
}

std::vector<bool> LinePicker::Place(std::span<const Mark> marks) {
  // One more than the index of each mark.
  absl::flat_hash_map<std::pair<Mark::Kind, uint64_t>, size_t> ranks;
  for (size_t i = 0; i < marks.size(); ++i) {
    ranks[{marks[i].kind, marks[i].identity}] = i + 1;
  }
  std::vector<bool> placed(marks.size());
  const auto take = [&](Mark::Kind kind, uint64_t identity) -> size_t {
    const auto found = ranks.find({kind, identity});
    if (found == ranks.end()) return 0;
    placed[found->second - 1] = true;
    return found->second;
  };
  for (size_t i = 0; i < retired_.size(); ++i) {
    const ResponseProgram::Rule& rule = program_.rules()[i];
    retired_[i] =
        rule.matchonce && take(Mark::Kind::kSpentRule, rule.identity) != 0;
  }
  for (uint32_t index = 0; index < last_.size(); ++index) {
    const Group& group = program_.groups()[index];
    size_t latest = 0;
    const uint32_t end = group.first_entry + group.entry_count;
    for (uint32_t i = group.first_entry; i < end; ++i) {
      const uint64_t identity = program_.entries()[i].identity;
      used_[i] = take(Mark::Kind::kUsedEntry, identity) != 0;
      const size_t rank = take(Mark::Kind::kLastEntry, identity);
      if (rank <= latest) continue;
      latest = rank;
      last_[index] = i;
    }
  }
  return placed;
}

}  // namespace wits
