#ifndef WITS_CORE_FACTS_SIGNALS_H_
#define WITS_CORE_FACTS_SIGNALS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/base/names.h"
#include "core/facts/roster.h"

namespace wits {

// What NPCs tell the rest of their groups, who hear it in the next tick.
class Signals {
 public:
  struct Signal {
    GroupId group;
    uint32_t name;
    EntityId sender;
    uint32_t namesakes_end = 0;  // Among those heard.
  };

  explicit Signals(const Roster& roster) : roster_(roster) {}

  void Send(Row sender, std::string_view name);
  // Starts a tick: those that were sent are now heard.
  void Deliver();

  // Each group's together, by name and then by sender.
  std::span<const Signal> heard() const { return heard_; }
  std::string_view NameOf(const Signal& signal) const {
    return names_[signal.name];
  }
  // These go through those that `listener` hears, and give kNoIndex at the end.
  uint32_t First(Row listener) const {
    const GroupId group = roster_.group_of(listener);
    const bool any =
        group < first_of_group_.size() && first_of_group_[group] != kNoIndex;
    return any ? From(first_of_group_[group], listener) : kNoIndex;
  }
  uint32_t Next(Row listener, uint32_t signal, bool skip_namesakes) const {
    return From(skip_namesakes ? heard_[signal].namesakes_end : signal + 1,
                listener);
  }

  // Only those that were sent and are not yet heard.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return sent_.size() * sizeof(Signal) + name_bytes_; }

 private:
  void Add(GroupId group, std::string_view name, EntityId sender);
  uint32_t From(uint32_t signal, Row listener) const;

  const Roster& roster_;
  NameTable names_;  // In lower case.
  size_t name_bytes_ = 0;
  std::vector<Signal> sent_;
  std::vector<Signal> heard_;
  std::vector<uint32_t> first_of_group_;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SIGNALS_H_
