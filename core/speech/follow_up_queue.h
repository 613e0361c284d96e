#ifndef WITS_CORE_SPEECH_FOLLOW_UP_QUEUE_H_
#define WITS_CORE_SPEECH_FOLLOW_UP_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/facts/roster.h"
#include "core/rules/spec.h"

namespace wits {

// An entity as a fact gave it: by id, or else by name.
struct Addressee {
  EntityId id = 0;
  std::string name;
};

// What ties a follow-up to the conversation that it is asked in.
struct Thread {
  uint32_t conversation = 0;  // Zero for none.
  bool goes_on = false;       // Its answer is part of the conversation.
  float priority = 0;         // Of the line that asks.
};

struct FollowUp {
  uint32_t line = 0;  // The one to be answered.
  Row sender = kNobody;
  Seconds due = 0;
  Seconds delay = 0;
  std::shared_ptr<const FollowUpSpec>
      spec;  // Null once it is out of the queue.
  Addressee
      listener;  // Whom `subject`, `from` or `target` meant when it was spoken.
  Thread thread;
  std::optional<Seconds> waits_since;  // For a listener that is busy.
};

// The follow-ups of one session that are waiting for their time.
class FollowUpQueue {
 public:
  // The queue holds this many, and one more for each entity.
  static constexpr size_t kBaseCapacity = 4096;

  // The arguments must outlive the queue.
  FollowUpQueue(const Clock& clock, const Roster& roster)
      : clock_(clock), roster_(roster) {}

  size_t capacity() const { return kBaseCapacity + roster_.entity_count(); }

  // Its line must be the latest. False if the queue is full.
  bool Add(FollowUp follow_up);
  // The line ends at another time than was assumed.
  void Retime(uint32_t line, Seconds ends);
  void Cancel(uint32_t line);
  // It is due, and finds no listener free.
  void KeepWaiting(uint32_t line);
  // Drops those of removed entities. Call once a tick.
  void Update();

  // The lines whose follow-ups are due, the longest due first.
  void ListDue(std::vector<uint32_t>& lines);
  // Null if the line has none waiting. Valid until the queue changes.
  const FollowUp* Find(uint32_t line) const;

  // Follow-ups are saved whole, so they outlive an edit of their rule.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return waiting_.capacity() * sizeof(FollowUp); }

 private:
  // The size of the queue if it has none.
  size_t IndexOf(uint32_t line) const;

  const Clock& clock_;
  const Roster& roster_;
  std::vector<FollowUp> waiting_;  // By line.
  size_t cancelled_ = 0;           // How many of those have no spec.
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_FOLLOW_UP_QUEUE_H_
