#include "core/facts/event_board.h"

#include <utility>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

void CheckFacts(const Event& event, Notices& notices) {
  for (const auto& [name, value] : event.facts) {
    if (!IsStorable(value)) {
      notices.Add(NoticeKind::kEvent, event.id,
                  Cat(Quoted(name), " of event ", Quoted(event.name),
                      " cannot be ", Describe(value), "; it was ignored"));
    }
  }
}

}  // namespace

const Value* FindFact(std::span<const NamedValue> facts,
                      std::string_view name) {
  for (size_t i = facts.size(); i-- > 0;) {
    if (EqualsIgnoringCase(facts[i].name, name)) return &facts[i].value;
  }
  return nullptr;
}

void EventBoard::Post(std::span<const Event> events, Notices& notices) {
  signals_.Deliver();
  for (const Row row : rows_with_events_) first_of_row_[row] = 0;
  rows_with_events_.clear();
  events_ = events;
  if (events.empty()) return;
  first_of_row_.resize(facts_.roster().row_count());
  later_.resize(events.size());
  for (auto i = static_cast<uint32_t>(events.size()); i-- > 0;) {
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
      later_[i] = std::exchange(first_of_row_[row], i + 1);
      rows_with_events_.push_back(row);
    }
  }
}

bool EventBoard::Has(Row row, std::string_view name) const {
  for (EventRef event = First(row); event != kNoEvent;
       event = Next(row, event, /*skip_namesakes=*/true)) {
    if (EqualsIgnoringCase(NameOf(row, event), name)) return true;
  }
  return false;
}

EventRef EventBoard::Next(Row row, EventRef event, bool skip_namesakes) const {
  if (event == kFocused) return kNoEvent;
  const auto index = static_cast<uint32_t>(event) - 1;
  if (index >= events_.size()) {
    const auto signal = static_cast<uint32_t>(index - events_.size());
    return OfSignal(signals_.Next(row, signal, skip_namesakes));
  }
  if (later_[index] != 0) return static_cast<EventRef>(later_[index]);
  return OfSignal(signals_.First(row));
}

EventView EventBoard::View(Row row, EventRef event) const {
  if (!(event < kChange)) return {};
  if (event == kFocused) return {focus_->name, focus_->facts};
  if (event < kFocused) {
    const bool of_state = event == OfKeeper(Keeper::kState);
    const KeptEvents::Copy* const copy =
        kept_.Find(row, of_state ? Keeper::kState : Keeper::kOption);
    return copy == nullptr ? EventView() : copy->view();
  }
  const auto index = static_cast<uint32_t>(event) - 1;
  if (index < events_.size())
    return {events_[index].name, events_[index].facts};
  const Signals::Signal& signal = signals_.heard()[index - events_.size()];
  return {signals_.NameOf(signal), signal.facts, signal.sender};
}

std::string_view EventBoard::NameOf(Row row, EventRef event) const {
  return View(row, event).name;
}

Value EventBoard::Find(Row row, EventRef event, std::string_view fact) const {
  const EventView view = View(row, event);
  if (view.sender != 0 && EqualsIgnoringCase(fact, "from"))
    return EntityValue(view.sender);
  const Value* const value = FindFact(view.facts, fact);
  return value == nullptr ? Value() : *value;
}

void EventBoard::Keep(Row row, Keeper keeper, EventRef event) {
  if (event != OfKeeper(keeper)) kept_.Keep(row, keeper, View(row, event));
}

}  // namespace wits
