#ifndef WITS_CORE_FACTS_EVENT_BOARD_H_
#define WITS_CORE_FACTS_EVENT_BOARD_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/facts/fact_table.h"
#include "wits/messages.h"

namespace wits {

// The events that expressions can see in this tick: the game's, and the signals
// that NPCs sent to their groups in the tick before.
class EventBoard {
 public:
  explicit EventBoard(const FactTable& facts) : facts_(facts) {}

  // Starts a tick. `events` must outlive it. One with no name, or for no
  // entity, is a notice.
  void Post(std::span<const Event> events, Notices& notices);

  // The rest of the sender's group sees `name` in the next tick.
  void Signal(Row sender, std::string_view name);

  // While `event` is not null, it is the only event that anyone sees.
  void Focus(const Event* event) { focus_ = event; }

  bool empty() const {
    return focus_ == nullptr && events_.empty() && heard_.all.empty();
  }
  // False for most rows, and quicker than the two below.
  bool HasAny(Row row) const {
    return focus_ != nullptr || LastOf(row) != 0 || FirstHeardBy(row) != 0;
  }
  bool Has(Row row, std::string_view name) const;
  // From the row's last event that carries `fact`; null if none does. A signal
  // carries `from`.
  Value Find(Row row, std::string_view fact) const;

  // Only signals outlast their tick.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

 private:
  // One more than an index, or zero at the end of a list.
  using Link = uint32_t;

  // Two senders are enough for every member to hear one that is not itself.
  struct GroupSignal {
    EntityId SenderFor(EntityId listener) const {
      return listener == lowest ? second : lowest;
    }

    GroupId group;
    Link next;  // The group's, by name.
    std::string name;
    EntityId lowest = 0;
    EntityId second = 0;
  };
  struct Signals {
    std::vector<GroupSignal> all;
    std::vector<Link> first_of_group;
  };

  void Signal(GroupId group, EntityId sender, std::string_view name);
  Link LastOf(Row row) const {
    return row < last_of_row_.size() ? last_of_row_[row] : 0;
  }
  Link FirstHeardBy(Row row) const {
    const GroupId group = facts_.roster().group_of(row);
    const std::vector<Link>& first = heard_.first_of_group;
    return !heard_.all.empty() && group < first.size() ? first[group] : 0;
  }

  const FactTable& facts_;
  std::span<const Event> events_;
  // Each row's events, as a list from its last.
  std::vector<Link> last_of_row_;
  std::vector<Link> earlier_;
  std::vector<Row> rows_with_events_;
  Signals sent_;
  Signals heard_;
  const Event* focus_ = nullptr;
};

// The last fact of that name, or null.
const Value* FindFact(const Event& event, std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_FACTS_EVENT_BOARD_H_
