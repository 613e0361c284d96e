#ifndef WITS_CORE_SPEECH_LINE_PICKER_H_
#define WITS_CORE_SPEECH_LINE_PICKER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/archive.h"
#include "core/base/random.h"
#include "core/rules/program.h"
#include "core/speech/line_filler.h"
#include "core/speech/reasons.h"

namespace wits {

// Which entries and `matchonce` rules one session has used up. All its speakers
// share them.
class LinePicker {
 public:
  // So many marks that the pack has no place for are kept for a later one.
  // Beyond that, those that have waited longest go.
  static constexpr size_t kMostShelved = 65'536;

  struct Drawn {
    const ResponseProgram::Entry* entry = nullptr;  // Null unless kSpoken.
    QueryReason reason = QueryReason::kSpoken;
  };

  // That a rule is spent or an entry is used, in terms that outlast the pack.
  struct Mark {
    // Saved sessions hold these numbers: add to the end only.
    enum class Kind : uint8_t { kSpentRule, kUsedEntry, kLastEntry };

    Kind kind = Kind::kSpentRule;
    uint64_t identity = 0;
  };

  // The arguments must outlive the picker. It passes over the entries that
  // `filler` cannot fill in.
  LinePicker(const ResponseProgram& program, LineFiller& filler);

  // Plays a rule that has won.
  Drawn Draw(uint32_t rule, Random& random);
  // Uses up a rule that is known to have spoken, and its entry for `line`, or
  // else whichever it would draw. Null if there is none.
  const ResponseProgram::Entry* Spend(uint32_t rule, const Line& line,
                                      Random& random);
  // Whether a group that the rule names has an entry for `line`.
  bool Has(uint32_t rule, const Line& line) const {
    return Find(rule, line).second != kNoIndex;
  }

  // By rule.
  std::span<const uint8_t> retired() const { return retired_; }

  // In line_picker_archive.cc.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

  size_t bytes() const {
    return retired_.size() + used_.size() + last_.size() * sizeof(uint32_t) +
           shelved_.size() * sizeof(Mark);
  }

 private:
  using Group = ResponseProgram::Group;

  // These return an index into the program's entries, or kNoIndex. `rolls`
  // decides which entries their odds leave out.
  uint32_t DrawFrom(uint32_t group, Random& random);
  uint32_t DrawAny(const Group& group, uint64_t rolls, Random& random) const;
  uint32_t NextInOrder(const Group& group);
  uint32_t DrawUnused(const Group& group, uint32_t last, uint64_t rolls,
                      Random& random);

  // The group and the entry.
  std::pair<uint32_t, uint32_t> Find(uint32_t rule, const Line& line) const;
  bool TakesPart(uint32_t entry, uint64_t rolls) const;
  bool CanBeSaid(uint32_t entry) const {
    const ResponseProgram::Entry& each = program_.entries()[entry];
    return each.blanks == 0 || filler_.FirstUnknown(each) == nullptr;
  }
  void AvoidRepeat(const Group& group, uint32_t last);
  QueryReason WhySilent(const Group& group) const;
  // Applies those that the program has a place for, and says which they are.
  std::vector<bool> Place(std::span<const Mark> marks);

  const ResponseProgram& program_;
  LineFiller& filler_;
  std::vector<uint8_t> retired_;
  std::vector<uint8_t> used_;   // By entry, in its group's current cycle.
  std::vector<uint32_t> last_;  // By group: its latest entry, or kNoIndex.
  std::vector<Mark> shelved_;   // The oldest first.
  std::vector<uint32_t> choices_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_LINE_PICKER_H_
