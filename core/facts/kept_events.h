#ifndef WITS_CORE_FACTS_KEPT_EVENTS_H_
#define WITS_CORE_FACTS_KEPT_EVENTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/facts/roster.h"
#include "wits/messages.h"

namespace wits {

// An event of the game's, or a signal. With no name it is neither.
struct EventView {
  std::string_view name;
  std::span<const NamedValue> facts;
  EntityId sender = 0;  // Of a signal.
};

// What keeps the event that began it, for as long as it lasts.
enum class Keeper : uint8_t { kState, kOption };

// Copies of events, at most one for each row and keeper.
class KeptEvents {
 public:
  struct Copy {
    EventView view() const { return {name, facts, sender}; }

    std::string name;
    std::vector<NamedValue> facts;
    EntityId sender = 0;
  };

  // Null if there is none.
  const Copy* Find(Row row, Keeper keeper) const {
    const std::vector<Copy>& copies = copies_[static_cast<size_t>(keeper)];
    return row < copies.size() && !copies[row].name.empty() ? &copies[row]
                                                            : nullptr;
  }
  // Replaces the last. `event` may be the other keeper's.
  void Keep(Row row, Keeper keeper, const EventView& event);

  void Save(Row row, Keeper keeper, ArchiveWriter& out) const;
  void Load(Row row, Keeper keeper, CheckpointReader& in);
  size_t bytes() const {
    return (copies_[0].size() + copies_[1].size()) * sizeof(Copy) + text_bytes_;
  }

 private:
  // By keeper, then by row, up to the last that has kept one.
  std::array<std::vector<Copy>, 2> copies_;
  size_t text_bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_KEPT_EVENTS_H_
