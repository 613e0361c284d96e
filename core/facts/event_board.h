#ifndef WITS_CORE_FACTS_EVENT_BOARD_H_
#define WITS_CORE_FACTS_EVENT_BOARD_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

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
    return focus_ == nullptr && events_.empty() && heard_.empty();
  }
  bool Has(Row row, std::string_view name) const;
  // From the row's last event that carries `fact`; null if none does. A signal
  // carries `from`.
  Value Find(Row row, std::string_view fact) const;

  // Only signals outlast their tick.
  void Save(ArchiveWriter& out) const;
  void Load(ArchiveReader& in);

 private:
  // Two senders are enough for every member to hear one that is not itself.
  struct GroupSignal {
    EntityId SenderFor(EntityId listener) const {
      return listener == lowest ? second : lowest;
    }

    std::string name;
    EntityId lowest = 0;
    EntityId second = 0;
  };
  using Signals = absl::flat_hash_map<GroupId, std::vector<GroupSignal>>;

  void Signal(GroupId group, EntityId sender, std::string_view name);
  std::span<const GroupSignal> HeardBy(Row row) const;

  const FactTable& facts_;
  std::span<const Event> events_;
  // Each row's events, as a list from its last: 1 + an index, or 0 at the end.
  std::vector<uint32_t> last_of_row_;
  std::vector<uint32_t> earlier_;
  Signals sent_;
  Signals heard_;
  const Event* focus_ = nullptr;
};

// The last fact of that name, or null.
const Value* FindFact(const Event& event, std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_FACTS_EVENT_BOARD_H_
