#ifndef WITS_CORE_SPEECH_CONVERSATIONS_H_
#define WITS_CORE_SPEECH_CONVERSATIONS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/facts/fact_table.h"
#include "core/rules/spec.h"
#include "core/speech/follow_up_queue.h"
#include "core/speech/speakers.h"

namespace wits {

// The rules with replies in place that are being played, and who has spoken in
// each. One lasts while a line of it is spoken, or waits for its reply.
class Conversations {
 public:
  struct Conversation {
    uint32_t id = 0;    // The number of its first line.
    uint64_t rule = 0;  // The identity of that line's rule.
    Row opener = kNobody;
    float priority = 0;
    Earshot earshot;
    uint32_t open_turns = 0;
  };

  // The arguments must outlive this object.
  Conversations(const FactTable& facts, const Speakers& speakers,
                const FollowUpQueue& follow_ups)
      : facts_(facts), speakers_(speakers), follow_ups_(follow_ups) {}

  // Ends those that are over. Call once a tick, before anyone speaks.
  void Update() {
    if (!conversations_.empty()) Sweep();
  }

  // The one that `row` has spoken in, or null. Valid until the next change.
  const Conversation* Of(Row row) const {
    if (conversations_.empty() || row >= by_row_.size()) return nullptr;
    const size_t index = IndexOf(by_row_[row]);
    return index < conversations_.size() && conversations_[index].open_turns > 0
               ? &conversations_[index]
               : nullptr;
  }
  // Who has begun that rule, and may ask `row` to reply; or kNobody.
  Row OpenerNear(uint64_t rule, const Earshot& earshot, Row row);

  void Begin(const Conversation& conversation);
  // The latest line of `speaker` is part of it.
  void AddTurn(uint32_t conversation, Row speaker);
  void CutTurn(uint32_t line);

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  struct Turn {
    uint32_t line = 0;
    Row speaker = kNobody;  // Nobody once it is cut.
    uint32_t conversation = 0;
  };
  // One in the list of a cell of the grid.
  struct Link {
    uint32_t conversation = 0;  // An index.
    uint32_t next = kNoIndex;
  };

  void Sweep();
  bool IsOpen(const Turn& turn) const;
  // The number of conversations if there is no such one.
  size_t IndexOf(uint32_t id) const;
  void Join(Row row, uint32_t id);
  void FillGrid();
  Row OpenerWithin(uint64_t rule, GroupId group, float range, Row row) const;

  const FactTable& facts_;
  const Speakers& speakers_;
  const FollowUpQueue& follow_ups_;
  std::vector<Conversation> conversations_;  // The oldest first.
  std::vector<Turn> turns_;                  // Likewise.
  std::vector<uint32_t> by_row_;  // Ids, also of those that are over.

  // Where the openers of the first `gridded_` conversations are in this tick.
  // Cells are as wide as the earshot, so each holds few of one rule.
  absl::flat_hash_map<uint64_t, uint32_t> grid_;
  std::vector<Link> links_;
  uint32_t gridded_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_CONVERSATIONS_H_
