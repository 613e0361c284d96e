#include "core/facts/event_board.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

void CheckFacts(const Event& event, Notices& notices) {
  for (const auto& [name, value] : event.facts) {
    const auto* number = std::get_if<double>(&value);
    if (std::holds_alternative<Malformed>(value) ||
        (number != nullptr && !std::isfinite(*number))) {
      notices.Add(NoticeKind::kEvent, event.id,
                  Cat(Quoted(name), " of event ", Quoted(event.name),
                      " cannot be ", Describe(value), "; it was ignored"));
    }
  }
}

}  // namespace

const Value* FindFact(const Event& event, std::string_view name) {
  for (size_t i = event.facts.size(); i-- > 0;) {
    if (EqualsIgnoringCase(event.facts[i].name, name)) {
      return &event.facts[i].value;
    }
  }
  return nullptr;
}

void EventBoard::Post(std::span<const Event> events, Notices& notices) {
  heard_.swap(sent_);
  sent_.clear();
  events_ = events;
  if (events.empty()) return;
  last_of_row_.assign(facts_.roster().row_count(), 0);
  earlier_.resize(events.size());
  for (uint32_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    const Row row = facts_.roster().Find(event.id);
    if (row == kNobody) {
      notices.Add(NoticeKind::kEvent, event.id,
                  Cat("event ", Quoted(event.name),
                      " is for an unknown entity; it was ignored"));
    } else if (event.name.empty()) {
      notices.Add(NoticeKind::kEvent, event.id,
                  "an event needs a name; it was ignored");
    } else {
      CheckFacts(event, notices);
      earlier_[i] = std::exchange(last_of_row_[row], i + 1);
    }
  }
}

void EventBoard::Signal(Row sender, std::string_view name) {
  const GroupId group = facts_.roster().group_of(sender);
  if (group != kNoIndex) Signal(group, facts_.roster().id(sender), name);
}

void EventBoard::Signal(GroupId group, EntityId sender, std::string_view name) {
  std::vector<GroupSignal>& signals = sent_[group];
  const std::string lower = ToLower(name);
  const auto signal =
      std::ranges::lower_bound(signals, lower, {}, &GroupSignal::name);
  if (signal == signals.end() || signal->name != lower) {
    signals.insert(signal, {lower, sender});
  } else if (sender < signal->lowest) {
    signal->second = std::exchange(signal->lowest, sender);
  } else if (sender > signal->lowest &&
             (signal->second == 0 || sender < signal->second)) {
    signal->second = sender;
  }
}

std::span<const EventBoard::GroupSignal> EventBoard::HeardBy(Row row) const {
  if (heard_.empty()) return {};
  const auto found = heard_.find(facts_.roster().group_of(row));
  if (found == heard_.end()) return {};
  return found->second;
}

bool EventBoard::Has(Row row, std::string_view name) const {
  if (focus_ != nullptr) return EqualsIgnoringCase(focus_->name, name);
  if (!events_.empty() && row < last_of_row_.size()) {
    for (uint32_t i = last_of_row_[row]; i != 0; i = earlier_[i - 1]) {
      if (EqualsIgnoringCase(events_[i - 1].name, name)) return true;
    }
  }
  return std::ranges::any_of(HeardBy(row), [&](const GroupSignal& signal) {
    return signal.SenderFor(facts_.roster().id(row)) != 0 &&
           EqualsIgnoringCase(signal.name, name);
  });
}

Value EventBoard::Find(Row row, std::string_view fact) const {
  if (focus_ != nullptr) {
    const Value* value = FindFact(*focus_, fact);
    return value == nullptr ? Value() : *value;
  }
  if (!events_.empty() && row < last_of_row_.size()) {
    for (uint32_t i = last_of_row_[row]; i != 0; i = earlier_[i - 1]) {
      if (const Value* value = FindFact(events_[i - 1], fact)) return *value;
    }
  }
  for (const GroupSignal& signal : HeardBy(row)) {
    const EntityId sender = signal.SenderFor(facts_.roster().id(row));
    if (sender != 0 && EqualsIgnoringCase(fact, "from")) {
      return EntityValue(sender);
    }
  }
  return {};
}

void EventBoard::Save(ArchiveWriter& out) const {
  std::map<std::pair<std::string, std::string>, const GroupSignal*> sorted;
  for (const auto& [group, signals] : sent_) {
    for (const GroupSignal& signal : signals) {
      sorted[{ToLower(facts_.roster().group_names()[group]), signal.name}] =
          &signal;
    }
  }
  out.PutCount(sorted.size());
  for (const auto& [names, signal] : sorted) {
    out.PutText(names.first);
    out.PutText(names.second);
    out.Put<uint64_t>(signal->lowest);
    out.Put<uint64_t>(signal->second);
  }
}

void EventBoard::Load(ArchiveReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const GroupId group = facts_.roster().group_names().Find(in.GetText());
    const std::string_view name = in.GetText();
    for (const EntityId sender : {in.Get<uint64_t>(), in.Get<uint64_t>()}) {
      if (group != kNoIndex && sender != 0) Signal(group, sender, name);
    }
  }
}

}  // namespace wits
