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
  std::swap(heard_, sent_);
  for (const GroupSignal& old : sent_.all) sent_.first_of_group[old.group] = 0;
  sent_.all.clear();
  for (const Row row : rows_with_events_) last_of_row_[row] = 0;
  rows_with_events_.clear();
  events_ = events;
  if (events.empty()) return;
  last_of_row_.resize(facts_.roster().row_count());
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
      rows_with_events_.push_back(row);
    }
  }
}

void EventBoard::Signal(Row sender, std::string_view name) {
  const GroupId group = facts_.roster().group_of(sender);
  if (group != kNoIndex) Signal(group, facts_.roster().id(sender), name);
}

void EventBoard::Signal(GroupId group, EntityId sender, std::string_view name) {
  auto& [all, first_of_group] = sent_;
  first_of_group.resize(facts_.roster().groups().size());
  std::string lower = ToLower(name);
  Link* link = &first_of_group[group];
  while (*link != 0 && all[*link - 1].name < lower) link = &all[*link - 1].next;
  if (*link == 0 || all[*link - 1].name != lower) {
    const Link next = std::exchange(*link, static_cast<Link>(all.size() + 1));
    all.push_back({group, next, std::move(lower), sender});
    return;
  }
  GroupSignal& signal = all[*link - 1];
  if (sender < signal.lowest) {
    signal.second = std::exchange(signal.lowest, sender);
  } else if (sender > signal.lowest &&
             (signal.second == 0 || sender < signal.second)) {
    signal.second = sender;
  }
}

bool EventBoard::Has(Row row, std::string_view name) const {
  if (focus_ != nullptr) return EqualsIgnoringCase(focus_->name, name);
  for (Link i = LastOf(row); i != 0; i = earlier_[i - 1]) {
    if (EqualsIgnoringCase(events_[i - 1].name, name)) return true;
  }
  for (Link i = FirstHeardBy(row); i != 0; i = heard_.all[i - 1].next) {
    const GroupSignal& signal = heard_.all[i - 1];
    if (signal.SenderFor(facts_.roster().id(row)) != 0 &&
        EqualsIgnoringCase(signal.name, name)) {
      return true;
    }
  }
  return false;
}

Value EventBoard::Find(Row row, std::string_view fact) const {
  if (focus_ != nullptr) {
    const Value* value = FindFact(*focus_, fact);
    return value == nullptr ? Value() : *value;
  }
  for (Link i = LastOf(row); i != 0; i = earlier_[i - 1]) {
    if (const Value* value = FindFact(events_[i - 1], fact)) return *value;
  }
  if (!EqualsIgnoringCase(fact, "from")) return {};
  for (Link i = FirstHeardBy(row); i != 0; i = heard_.all[i - 1].next) {
    const EntityId sender =
        heard_.all[i - 1].SenderFor(facts_.roster().id(row));
    if (sender != 0) return EntityValue(sender);
  }
  return {};
}

void EventBoard::Save(ArchiveWriter& out) const {
  std::map<std::pair<std::string, std::string>, const GroupSignal*> sorted;
  for (const GroupSignal& signal : sent_.all) {
    sorted[{ToLower(facts_.roster().group_names()[signal.group]),
            signal.name}] = &signal;
  }
  out.PutCount(sorted.size());
  for (const auto& [names, signal] : sorted) {
    out.PutText(names.first);
    out.PutText(names.second);
    out.Put<uint64_t>(signal->lowest);
    out.Put<uint64_t>(signal->second);
  }
}

void EventBoard::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const GroupId group = facts_.roster().group_names().Find(in.GetText());
    const std::string_view name = in.GetText();
    for (const EntityId sender : {in.Get<uint64_t>(), in.Get<uint64_t>()}) {
      if (group != kNoIndex && sender != 0) Signal(group, sender, name);
    }
  }
}

}  // namespace wits
