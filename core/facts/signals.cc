#include "core/facts/signals.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "core/base/text.h"

namespace wits {

void Signals::Send(Row sender, std::string_view name) {
  const GroupId group = roster_.group_of(sender);
  if (group != kNoIndex) Add(group, name, roster_.id(sender));
}

void Signals::Add(GroupId group, std::string_view name, EntityId sender) {
  uint32_t index = names_.Find(name);
  if (index == kNoIndex) {
    index = names_.Intern(ToLower(name));
    name_bytes_ += 2 * (sizeof(std::string) + name.size());
  }
  sent_.push_back({group, index, sender});
}

void Signals::Deliver() {
  for (const Signal& old : heard_) first_of_group_[old.group] = kNoIndex;
  heard_.clear();
  if (sent_.empty()) return;
  heard_.assign(sent_.begin(), sent_.end());
  sent_.clear();
  const auto key = [this](const Signal& signal) {
    return std::tuple(signal.group, NameOf(signal), signal.sender);
  };
  std::ranges::sort(heard_, {}, key);
  heard_.erase(std::ranges::unique(heard_, {}, key).begin(), heard_.end());
  first_of_group_.resize(roster_.groups().size(), kNoIndex);
  for (auto i = static_cast<uint32_t>(heard_.size()); i-- > 0;) {
    Signal& signal = heard_[i];
    const bool last = first_of_group_[signal.group] == kNoIndex ||
                      heard_[i + 1].name != signal.name;
    signal.namesakes_end = last ? i + 1 : heard_[i + 1].namesakes_end;
    first_of_group_[signal.group] = i;
  }
}

uint32_t Signals::From(uint32_t signal, Row listener) const {
  const GroupId group = roster_.group_of(listener);
  for (; signal < heard_.size() && heard_[signal].group == group; ++signal) {
    if (heard_[signal].sender != roster_.id(listener)) return signal;
  }
  return kNoIndex;
}

void Signals::Save(ArchiveWriter& out) const {
  std::map<std::pair<std::string, std::string_view>, std::set<EntityId>> sorted;
  for (const Signal& signal : sent_) {
    sorted[{ToLower(roster_.group_names()[signal.group]), NameOf(signal)}]
        .insert(signal.sender);
  }
  out.PutCount(sorted.size());
  for (const auto& [names, senders] : sorted) {
    out.PutText(names.first);
    out.PutText(names.second);
    out.PutCount(senders.size());
    for (const EntityId sender : senders) out.Put<uint64_t>(sender);
  }
}

void Signals::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const GroupId group = roster_.group_names().Find(in.GetText());
    const std::string_view name = in.GetText();
    // Format 1 has two senders, of whom the second may be zero.
    for (size_t left = in.format() == 1 ? 2 : in.GetCount();
         left > 0 && in.ok(); --left) {
      const auto sender = in.Get<uint64_t>();
      if (group != kNoIndex && sender != 0) Add(group, name, sender);
    }
  }
}

}  // namespace wits
