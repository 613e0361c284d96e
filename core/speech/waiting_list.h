#ifndef WITS_CORE_SPEECH_WAITING_LIST_H_
#define WITS_CORE_SPEECH_WAITING_LIST_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/facts/roster.h"
#include "core/rules/spec.h"
#include "wits/messages.h"

namespace wits {

// A concept that found its speaker busy.
struct WaitingConcept {
  Event event;  // Who is to speak, the concept and its facts.
  bool from_game = false;
  bool was_alive = false;
  EntityId from = 0;    // Whose follow-up it is.
  EntityId target = 0;  // Of the order that says it.
  float priority = 0;
  Seconds since = 0;
  Seconds until = 0;
  uint64_t tried = 0;  // The latest tick in which it was.
};

// The concepts that wait for their speakers.
class WaitingList {
 public:
  static constexpr size_t kMostForOneSpeaker = 16;

  // `roster` must outlive the list.
  explicit WaitingList(const Roster& roster) : roster_(roster) {}

  bool empty() const { return by_speaker_.empty(); }
  // Forgets those of removed entities. Call once a tick.
  void Update();

  // Returns the name of the concept that goes to make room, or nothing. That is
  // one that asks just the same, or else the oldest of the lowest priority.
  std::string Add(Row speaker, WaitingConcept waiting);

  // Offers `settle(row, waiting)` those of one speaker that have at least that
  // priority: the highest first, then the oldest. Drops each that it accepts.
  template <typename Settle>
  void Offer(Row speaker, float least, Settle settle) {
    const auto found = by_speaker_.find(roster_.id(speaker));
    if (found != by_speaker_.end()) Offer(found, least, settle);
  }
  // The same for all, by id.
  template <typename Settle>
  void OfferAll(Settle settle) {
    for (auto next = by_speaker_.begin(); next != by_speaker_.end();) {
      Offer(next++, kNoPriority, settle);
    }
  }

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  struct Queue {
    Row speaker = kNobody;
    std::vector<WaitingConcept> concepts;
  };
  using Queues = std::map<EntityId, Queue>;

  template <typename Settle>
  void Offer(Queues::iterator position, float least, Settle& settle) {
    auto& [speaker, concepts] = position->second;
    for (auto each = concepts.begin();
         each != concepts.end() && each->priority >= least;) {
      each = settle(speaker, *each) ? concepts.erase(each) : each + 1;
    }
    if (concepts.empty()) by_speaker_.erase(position);
  }

  const Roster& roster_;
  Queues by_speaker_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_WAITING_LIST_H_
