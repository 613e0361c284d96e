#ifndef WITS_CORE_FACTS_PLACES_H_
#define WITS_CORE_FACTS_PLACES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/facts/roster.h"
#include "core/facts/work.h"
#include "wits/messages.h"

namespace wits {

// What an option is aimed at: a row, or one of a session's places.
using Target = Row;

// Positions that stand where an entity would, as targets.
class Places {
 public:
  struct Place {
    Position at{};
    uint32_t point = 0;  // Among those of its ring.
  };
  // An NPC holds at most one of each.
  enum class Slot : uint8_t { kOption, kStep };

  static bool IsPlace(Target target) { return target >= kOffered; }
  // Nobody for a place.
  static Row RowOf(Target target) { return IsPlace(target) ? kNobody : target; }

  const Place& operator[](Target place) const {
    return place >= kHeld ? held_[place - kHeld] : offered_[place - kOffered];
  }

  // The result is valid until the next BeginTick. Nobody if `work` has run out.
  Target Offer(const Place& place, Work& work) {
    if (offered_.size() == kOffered || !work.MakeRoom(offered_)) return kNobody;
    offered_.push_back(place);
    return kOffered + static_cast<Target>(offered_.size() - 1);
  }
  void BeginTick() { offered_.clear(); }

  // A target that lasts until this NPC next fills that slot. A row is its own.
  Target Hold(Row npc, Slot slot, Target target) {
    return IsPlace(target) ? Hold(npc, slot, Place((*this)[target])) : target;
  }
  Target Hold(Row npc, Slot slot, const Place& place) {
    const uint32_t index = 2 * npc + static_cast<uint32_t>(slot);
    if (index >= held_.size()) held_.resize(index + 1);
    held_[index] = place;
    return kHeld + index;
  }

  // What ties go by and draws are keyed by: an entity's id, or a place's point.
  uint64_t KeyOf(Target target, const Roster& roster) const {
    return IsPlace(target) ? (*this)[target].point : roster.id(target);
  }

  size_t bytes() const {
    return (offered_.capacity() + held_.capacity()) * sizeof(Place);
  }

 private:
  static constexpr Target kOffered = Target{1} << 30;
  static constexpr Target kHeld = Target{3} << 30;

  std::vector<Place> offered_;
  std::vector<Place> held_;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_PLACES_H_
