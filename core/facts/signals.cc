#include "core/facts/signals.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <tuple>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {

void Signals::SendToGroup(Row sender, std::string_view name,
                          std::vector<NamedValue> facts) {
  const GroupId group = roster_.group_of(sender);
  if (group == kNoIndex) return;
  Add(name, {.sender = roster_.id(sender),
             .group = group,
             .facts = std::move(facts)});
}

void Signals::SendTo(std::span<const Row> listeners, Row sender,
                     std::string_view name, std::vector<NamedValue> facts) {
  if (listeners.empty()) return;
  Signal signal{.sender = roster_.id(sender),
                .group = kNoIndex,
                .facts = std::move(facts)};
  signal.listeners.reserve(listeners.size());
  for (const Row row : listeners) signal.listeners.push_back(roster_.id(row));
  std::ranges::sort(signal.listeners);
  Add(name, std::move(signal));
}

void Signals::Add(std::string_view name, Signal signal) {
  signal.name = names_.Find(name);
  if (signal.name == kNoIndex) {
    signal.name = names_.Intern(ToLower(name));
    name_bytes_ += 2 * (sizeof(std::string) + name.size());
  }
  signal.turn = static_cast<uint32_t>(sent_.size());
  // Each listener will have a route too.
  sent_bytes_ += sizeof signal + 2 * sizeof(EntityId) * signal.listeners.size();
  for (const auto& [fact, value] : signal.facts)
    sent_bytes_ += fact.size() + StoredBytes(value);
  sent_.push_back(std::move(signal));
}

void Signals::SortAndMerge(std::vector<Signal>& signals) const {
  std::ranges::sort(signals, {}, [this](const Signal& each) {
    return std::tuple(NameOf(each), each.sender, each.turn);
  });
  const auto repeats = std::ranges::unique(signals, {}, [](const Signal& each) {
    return std::tie(each.name, each.sender, each.group, each.listeners,
                    each.facts);
  });
  signals.erase(repeats.begin(), repeats.end());
}

void Signals::Deliver() {
  for (const auto& [audience, signal] : routes_) hearing_[audience] = 0;
  routes_.clear();
  heard_.clear();
  if (sent_.empty()) return;
  std::ranges::move(sent_, std::back_inserter(heard_));
  sent_.clear();
  sent_bytes_ = 0;
  SortAndMerge(heard_);
  for (auto i = static_cast<uint32_t>(heard_.size()); i-- > 0;) {
    Signal& signal = heard_[i];
    const bool like_next =
        i + 1 < heard_.size() && heard_[i + 1].name == signal.name &&
        std::ranges::equal(heard_[i + 1].facts, signal.facts, {},
                           &NamedValue::name, &NamedValue::name);
    signal.namesakes_end = like_next ? heard_[i + 1].namesakes_end : i + 1;
    if (signal.group != kNoIndex)
      routes_.emplace_back(AudienceOfGroup(signal.group), i);
    for (const EntityId id : signal.listeners) {
      if (const Row row = roster_.Find(id); row != kNobody)
        routes_.emplace_back(AudienceOf(row), i);
    }
  }
  std::ranges::sort(routes_);
  hearing_.resize(
      2 * std::max<size_t>(roster_.row_count(), roster_.groups().size()));
  for (const auto& [audience, signal] : routes_) hearing_[audience] = 1;
}

uint32_t Signals::From(uint32_t signal, Row listener) const {
  const auto first_for = [&](Audience audience, EntityId unless_from) {
    if (!Hears(audience)) return kNoIndex;
    for (auto route =
             std::ranges::lower_bound(routes_, std::pair(audience, signal));
         route != routes_.end() && route->first == audience; ++route) {
      if (heard_[route->second].sender != unless_from) return route->second;
    }
    return kNoIndex;
  };
  const uint32_t own = first_for(AudienceOf(listener), 0);
  const GroupId group = roster_.group_of(listener);
  if (group == kNoIndex) return own;
  return std::min(own, first_for(AudienceOfGroup(group), roster_.id(listener)));
}

void Signals::Save(ArchiveWriter& out) const {
  std::vector<Signal> sorted = sent_;
  SortAndMerge(sorted);
  out.PutCount(sorted.size());
  for (const Signal& signal : sorted) {
    out.PutText(NameOf(signal));
    out.Put<uint64_t>(signal.sender);
    out.PutText(signal.group == kNoIndex
                    ? std::string()
                    : ToLower(roster_.groups()[signal.group].name));
    out.PutCount(signal.listeners.size());
    for (const EntityId id : signal.listeners) out.Put<uint64_t>(id);
    out.PutNamedValues(signal.facts);
  }
}

void Signals::Load(CheckpointReader& in) {
  if (in.format() == 1) return LoadFirstFormat(in);
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const std::string_view name = in.GetText();
    Signal signal{.sender = in.Get<uint64_t>(),
                  .group = roster_.FindGroup(in.GetText())};
    for (size_t left = in.GetCount(); left > 0 && in.ok(); --left)
      signal.listeners.push_back(in.Get<uint64_t>());
    signal.facts = in.GetNamedValues();
    if (signal.sender != 0) Add(name, std::move(signal));
  }
}

// Each has two senders, of whom the second may be zero.
void Signals::LoadFirstFormat(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const GroupId group = roster_.FindGroup(in.GetText());
    const std::string_view name = in.GetText();
    for (const EntityId sender : {in.Get<uint64_t>(), in.Get<uint64_t>()}) {
      if (group != kNoIndex && sender != 0)
        Add(name, {.sender = sender, .group = group});
    }
  }
}

}  // namespace wits
