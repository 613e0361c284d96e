#ifndef WITS_CORE_FACTS_RELATIONS_H_
#define WITS_CORE_FACTS_RELATIONS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/clock.h"
#include "core/facts/roster.h"
#include "core/facts/schema.h"
#include "wits/messages.h"

namespace wits {

// What a session's entities hold about one another. A *holder* is an entity; if
// the relation is shared and it has a group, it stands for the group.
class Relations {
 public:
  struct Entry {
    Row about = kNobody;
    Position value{};  // Unless it is a position, only the first is used.
    Seconds written_at = 0;
    uint64_t written_in = 0;  // The tick.
  };

  // The arguments must outlive this.
  Relations(const Schema& schema, const Roster& roster)
      : schema_(schema),
        roster_(roster),
        tables_(schema.relation_names().size()) {}

  // By the row that they are about.
  std::span<const Entry> Of(RelationId relation, Row holder) const {
    const std::vector<Table>& tables = tables_[relation];
    const size_t index = IndexOf(relation, holder);
    return index < tables.size() ? tables[index] : std::span<const Entry>();
  }
  // Null if there is none.
  const Entry* Find(RelationId relation, Row holder, Row about) const {
    const std::span<const Entry> entries = Of(relation, holder);
    const auto found =
        std::ranges::lower_bound(entries, about, {}, &Entry::about);
    return found != entries.end() && found->about == about ? &*found : nullptr;
  }
  // Of those that share a table, the one that speaks for it: the living member
  // with the lowest id, or failing that the dead one. `alive` is by row.
  bool SpeaksForTable(RelationId relation, Row holder,
                      const float* alive) const;

  // Both must be entities. Call Trim after the last of a holder's writes.
  void Write(RelationId relation, Row holder, const Entry& entry);
  // Drops the oldest entries past `keep`, and of equally old the highest ids.
  void Trim(RelationId relation, Row holder);
  void Erase(RelationId relation, Row holder, Row about);
  // Changes the number in an entry that there is, which makes it no newer.
  void Adjust(RelationId relation, Row holder, Row about, float number);

  // Once a tick, after entities have been removed and have changed groups:
  // drops what is forgotten, and what was held by or about those that are gone.
  void Sweep(const Clock& clock);

  // Sets `used` for each symbol that an entry holds.
  void MarkSymbols(std::vector<bool>& used) const;
  size_t bytes() const { return bytes_; }

 private:
  using Table = std::vector<Entry>;

  // Twice the row, or twice the group and one.
  size_t IndexOf(RelationId relation, Row holder) const {
    const GroupId group =
        schema_.relation(relation).shared ? roster_.group_of(holder) : kNoIndex;
    return group == kNoIndex ? 2 * size_t{holder} : 2 * size_t{group} + 1;
  }
  bool HasHolder(RelationId relation, size_t index) const;

  const Schema& schema_;
  const Roster& roster_;
  std::vector<std::vector<Table>> tables_;  // By relation, then by IndexOf.
  size_t bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_RELATIONS_H_
