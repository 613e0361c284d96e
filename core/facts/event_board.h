#ifndef WITS_CORE_FACTS_EVENT_BOARD_H_
#define WITS_CORE_FACTS_EVENT_BOARD_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/facts/fact_table.h"
#include "core/facts/kept_events.h"
#include "core/facts/signals.h"
#include "wits/messages.h"

namespace wits {

// One of an entity's events, as expressions hold it. Of two, the lower came
// first. Valid for one tick.
using EventRef = float;
inline constexpr EventRef kNoEvent = kHuge;
// What holds for one tick as an event does, but has no name and no facts.
inline constexpr EventRef kChange = kHuge / 2;

// The events that expressions can see: the game's in this tick, in the order
// sent; then the signals of the tick before; and those that NPCs keep.
class EventBoard {
 public:
  explicit EventBoard(const FactTable& facts)
      : facts_(facts), signals_(facts.roster()) {}

  // Starts a tick. `events` must outlive it. One with no name, or for no
  // entity, is a notice.
  void Post(std::span<const Event> events, Notices& notices);

  Signals& signals() { return signals_; }

  // While `event` is not null, it is the only event that anyone sees.
  void Focus(const Event* event) { focus_ = event; }
  bool focused() const { return focus_ != nullptr; }

  // Of this tick's events.
  bool empty() const {
    return focus_ == nullptr && events_.empty() && signals_.heard().empty();
  }
  bool Has(Row row, std::string_view name) const;
  // These two go through them, and give kNoEvent at the end. With
  // `skip_namesakes`, other signals of the same name are passed over.
  EventRef First(Row row) const {
    if (focus_ != nullptr) return kFocused;
    const Link first = row < first_of_row_.size() ? first_of_row_[row] : 0;
    if (first != 0) return static_cast<EventRef>(first);
    return signals_.heard().empty() ? kNoEvent : OfSignal(signals_.First(row));
  }
  EventRef Next(Row row, EventRef event, bool skip_namesakes) const;

  // Empty, and null, for what is no event. A signal has the fact `from`.
  std::string_view NameOf(Row row, EventRef event) const;
  Value Find(Row row, EventRef event, std::string_view fact) const;

  // Has `keeper` hold a copy of `event` in place of its last; or nothing, if
  // that is no event.
  void Keep(Row row, Keeper keeper, EventRef event);
  EventRef Kept(Row row, Keeper keeper) const {
    return kept_.Find(row, keeper) == nullptr ? kNoEvent : OfKeeper(keeper);
  }
  // Whoever keeps an event saves it.
  KeptEvents& kept() { return kept_; }

  void Save(ArchiveWriter& out) const { signals_.Save(out); }
  void Load(CheckpointReader& in) { signals_.Load(in); }
  size_t bytes() const { return signals_.bytes() + kept_.bytes(); }

 private:
  // One more than an index into `events_`, or zero at the end of a list.
  using Link = uint32_t;

  // Kept events are below it; the game's are above, and then the signals.
  static constexpr EventRef kFocused = 0;
  static EventRef OfKeeper(Keeper keeper) {
    return keeper == Keeper::kState ? -1 : -2;
  }
  EventRef OfSignal(uint32_t signal) const {
    if (signal == kNoIndex) return kNoEvent;
    return static_cast<EventRef>(events_.size() + 1 + signal);
  }
  EventView View(Row row, EventRef event) const;

  const FactTable& facts_;
  std::span<const Event> events_;
  // Each row's events, as a list.
  std::vector<Link> first_of_row_;
  std::vector<Link> later_;
  std::vector<Row> rows_with_events_;
  Signals signals_;
  KeptEvents kept_;
  const Event* focus_ = nullptr;
};

// The last fact of that name, or null.
const Value* FindFact(std::span<const NamedValue> facts, std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_FACTS_EVENT_BOARD_H_
