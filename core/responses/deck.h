#ifndef WITS_CORE_RESPONSES_DECK_H_
#define WITS_CORE_RESPONSES_DECK_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/archive.h"
#include "core/base/random.h"
#include "core/responses/program.h"

namespace wits {

// Which entries and `matchonce` rules one session has used up. All its speakers
// share them.
class Deck {
 public:
  // `program` must outlive the deck.
  explicit Deck(const ResponseProgram& program);

  // Plays a rule that has won. Returns null if it says nothing.
  const ResponseProgram::Entry* Draw(uint32_t rule, Random& random);

  // By rule.
  std::span<const uint8_t> retired() const { return retired_; }

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return retired_.size() + used_.size(); }

 private:
  using Group = ResponseProgram::Group;

  // These return an index into the program's entries, or kNoIndex.
  uint32_t DrawFrom(const Group& group, Random& random);
  uint32_t NextInOrder(const Group& group) const;
  uint32_t DrawUnused(const Group& group, Random& random);

  const ResponseProgram& program_;
  std::vector<uint8_t> retired_;
  std::vector<uint8_t> used_;  // By entry, in its group's current cycle.
  std::vector<uint32_t> choices_;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_DECK_H_
