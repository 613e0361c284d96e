#include "core/speech/waiting_list.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/text.h"
#include "core/facts/fact_archive.h"
#include "core/facts/values.h"

namespace wits {

void WaitingList::Update() {
  if (roster_.removed().empty()) return;
  std::erase_if(by_speaker_, [&](const auto& queue) {
    return roster_.id(queue.second.speaker) != queue.first;
  });
}

std::string WaitingList::Add(Row speaker, WaitingConcept waiting) {
  Queue& queue = by_speaker_[roster_.id(speaker)];
  queue.speaker = speaker;
  std::vector<WaitingConcept>& concepts = queue.concepts;
  for (WaitingConcept& each : concepts) {
    if (EqualsIgnoringCase(each.event.name, waiting.event.name) &&
        each.event.facts == waiting.event.facts && each.from == waiting.from &&
        each.target == waiting.target) {
      each.until = waiting.until;
      return std::move(waiting.event.name);
    }
  }
  const auto first_below = std::ranges::upper_bound(
      concepts, waiting.priority, std::greater(), &WaitingConcept::priority);
  concepts.insert(first_below, std::move(waiting));
  if (concepts.size() <= kMostForOneSpeaker) return "";
  const auto least =
      std::ranges::min_element(concepts, {}, &WaitingConcept::priority);
  std::string name = std::move(least->event.name);
  concepts.erase(least);
  return name;
}

void WaitingList::Save(ArchiveWriter& out) const {
  size_t count = 0;
  for (const auto& [id, queue] : by_speaker_) count += queue.concepts.size();
  out.PutCount(count);
  for (const auto& [id, queue] : by_speaker_) {
    for (const WaitingConcept& each : queue.concepts) {
      PutRow(roster_, queue.speaker, out);
      out.PutText(each.event.name);
      out.Put<bool>(each.from_game);
      out.Put<bool>(each.was_alive);
      out.Put<uint64_t>(each.from);
      out.Put<uint64_t>(each.target);
      out.Put<float>(each.priority);
      out.Put<double>(each.since);
      out.Put<double>(each.until);
      out.PutCount(each.event.facts.size());
      for (const auto& [name, value] : each.event.facts) {
        out.PutText(name);
        out.PutValue(value);
      }
    }
  }
}

void WaitingList::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row speaker = GetRow(roster_, in);
    WaitingConcept each{{roster_.id(speaker), std::string(in.GetText())},
                        in.Get<bool>(),
                        in.Get<bool>(),
                        in.Get<uint64_t>(),
                        in.Get<uint64_t>(),
                        in.Get<float>(),
                        in.GetTime(),
                        in.GetTime()};
    for (size_t k = in.GetCount(); k > 0 && in.ok(); --k) {
      each.event.facts.push_back({std::string(in.GetText()), in.GetValue()});
    }
    if (speaker < kFirstEntityRow || std::isnan(each.priority))
      return in.Fail();
    Add(speaker, std::move(each));
  }
}

size_t WaitingList::bytes() const {
  size_t bytes = 0;
  for (const auto& [id, queue] : by_speaker_) {
    for (const WaitingConcept& each : queue.concepts) {
      bytes += sizeof each + each.event.name.size();
      for (const auto& [name, value] : each.event.facts) {
        bytes += name.size() + StoredBytes(value);
      }
    }
  }
  return bytes;
}

}  // namespace wits
