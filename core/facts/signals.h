#ifndef WITS_CORE_FACTS_SIGNALS_H_
#define WITS_CORE_FACTS_SIGNALS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/archive.h"
#include "core/base/names.h"
#include "core/facts/roster.h"
#include "wits/messages.h"

namespace wits {

// What NPCs tell others, who hear it in the next tick.
class Signals {
 public:
  struct Signal {
    uint32_t name;
    EntityId sender;
    GroupId group;  // It goes to the rest of this, or else to `listeners`.
    std::vector<EntityId> listeners;  // Sorted.
    std::vector<NamedValue> facts;
    uint32_t turn = 0;           // Keeps one sender's in order while sorting.
    uint32_t namesakes_end = 0;  // Of those heard with the same names in them.
  };

  explicit Signals(const Roster& roster) : roster_(roster) {}

  void SendToGroup(Row sender, std::string_view name,
                   std::vector<NamedValue> facts);
  void SendTo(std::span<const Row> listeners, Row sender, std::string_view name,
              std::vector<NamedValue> facts);
  // Starts a tick: those that were sent are now heard.
  void Deliver();

  // By name and then by sender.
  std::span<const Signal> heard() const { return heard_; }
  std::string_view NameOf(const Signal& signal) const {
    return names_[signal.name];
  }

  // These go through those that `listener` hears, and give kNoIndex at the end.
  uint32_t First(Row listener) const {
    const GroupId group = roster_.group_of(listener);
    const bool any = Hears(AudienceOf(listener)) ||
                     (group != kNoIndex && Hears(AudienceOfGroup(group)));
    return any ? From(0, listener) : kNoIndex;
  }
  uint32_t Next(Row listener, uint32_t signal, bool skip_namesakes) const {
    return From(skip_namesakes ? heard_[signal].namesakes_end : signal + 1,
                listener);
  }

  // Only those that were sent and are not yet heard.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return sent_bytes_ + name_bytes_; }

 private:
  using Audience = uint32_t;

  static Audience AudienceOf(Row listener) { return 2 * listener; }
  static Audience AudienceOfGroup(GroupId group) { return 2 * group + 1; }
  bool Hears(Audience audience) const {
    return audience < hearing_.size() && hearing_[audience] != 0;
  }

  void Add(std::string_view name, Signal signal);
  void SortAndMerge(std::vector<Signal>& signals) const;
  void LoadFirstFormat(CheckpointReader& in);
  uint32_t From(uint32_t signal, Row listener) const;

  const Roster& roster_;
  NameTable names_;  // In lower case.
  size_t name_bytes_ = 0;
  size_t sent_bytes_ = 0;
  std::vector<Signal> sent_;
  std::vector<Signal> heard_;
  std::vector<std::pair<Audience, uint32_t>> routes_;  // To `heard_`; sorted.
  std::vector<uint8_t> hearing_;                       // By audience.
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SIGNALS_H_
