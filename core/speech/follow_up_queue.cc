#include "core/speech/follow_up_queue.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/serial.h"
#include "core/facts/fact_archive.h"

namespace wits {
namespace {

void SaveSpec(const FollowUpSpec& spec, ArchiveWriter& out) {
  out.Put<uint8_t>(static_cast<uint8_t>(spec.target));
  out.PutText(spec.name);
  out.PutText(spec.topic);
  out.Put<bool>(spec.from_start);
  out.Put<float>(spec.range.value_or(-1));
  out.PutCount(spec.facts.size());
  for (const auto& [name, value] : spec.facts) {
    out.PutText(name);
    out.PutValue(value);
  }
}

FollowUpSpec LoadSpec(CheckpointReader& in) {
  FollowUpSpec spec;
  spec.target = static_cast<FollowUpSpec::Target>(in.Get<uint8_t>());
  if (spec.target > FollowUpSpec::Target::kOrderTarget) in.Fail();
  spec.name = in.GetText();
  spec.topic = in.GetText();
  spec.from_start = in.Get<bool>();
  if (const auto range = in.Get<float>(); range >= 0) spec.range = range;
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    spec.facts.push_back({std::string(in.GetText()), in.GetValue()});
  }
  return spec;
}

}  // namespace

bool FollowUpQueue::Add(FollowUp follow_up) {
  if (waiting_.size() - cancelled_ >= capacity()) return false;
  waiting_.push_back(std::move(follow_up));
  return true;
}

size_t FollowUpQueue::IndexOf(uint32_t line) const {
  const auto found = std::ranges::partition_point(
      waiting_,
      [&](const FollowUp& each) { return ComesAfter(line, each.line); });
  const bool waits =
      found != waiting_.end() && found->line == line && found->spec != nullptr;
  return waits ? found - waiting_.begin() : waiting_.size();
}

const FollowUp* FollowUpQueue::Find(uint32_t line) const {
  const size_t index = IndexOf(line);
  return index < waiting_.size() ? &waiting_[index] : nullptr;
}

void FollowUpQueue::Retime(uint32_t line, Seconds ends) {
  const size_t index = IndexOf(line);
  if (index == waiting_.size() || waiting_[index].spec->from_start) return;
  waiting_[index].due = ends + waiting_[index].delay;
}

void FollowUpQueue::Cancel(uint32_t line) {
  const size_t index = IndexOf(line);
  if (index == waiting_.size()) return;
  waiting_[index].spec = nullptr;
  ++cancelled_;
}

void FollowUpQueue::KeepWaiting(uint32_t line) {
  FollowUp& follow_up = waiting_[IndexOf(line)];
  if (!follow_up.waits_since) follow_up.waits_since = clock_.now;
}

void FollowUpQueue::Update() {
  if (cancelled_ == 0 && roster_.removed().empty()) return;
  std::erase_if(waiting_, [&](const FollowUp& follow_up) {
    return follow_up.spec == nullptr || roster_.id(follow_up.sender) == 0;
  });
  cancelled_ = 0;
}

void FollowUpQueue::ListDue(std::vector<uint32_t>& lines) {
  lines.clear();
  for (uint32_t i = 0; i < waiting_.size(); ++i) {
    if (waiting_[i].spec != nullptr && clock_.Reached(waiting_[i].due)) {
      lines.push_back(i);
    }
  }
  std::ranges::sort(lines, {},
                    [&](uint32_t i) { return std::pair(waiting_[i].due, i); });
  for (uint32_t& index : lines) index = waiting_[index].line;
}

void FollowUpQueue::Save(ArchiveWriter& out) const {
  out.PutCount(waiting_.size() - cancelled_);
  for (const FollowUp& follow_up : waiting_) {
    if (follow_up.spec == nullptr) continue;
    out.Put<uint32_t>(follow_up.line);
    PutRow(roster_, follow_up.sender, out);
    out.Put<double>(follow_up.due);
    out.Put<double>(follow_up.delay);
    SaveSpec(*follow_up.spec, out);
    out.Put<uint64_t>(follow_up.listener.id);
    out.PutText(follow_up.listener.name);
    out.Put<uint32_t>(follow_up.thread.conversation);
    out.Put<bool>(follow_up.thread.goes_on);
    out.Put<float>(follow_up.thread.priority);
    out.Put<double>(follow_up.waits_since.value_or(kNever));
  }
}

void FollowUpQueue::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    FollowUp follow_up{in.Get<uint32_t>(),
                       GetRow(roster_, in),
                       in.GetTime(),
                       in.GetTime(),
                       std::make_shared<const FollowUpSpec>(LoadSpec(in)),
                       {in.Get<uint64_t>(), std::string(in.GetText())}};
    if (in.format() > 1) {
      follow_up.thread = {in.Get<uint32_t>(), in.Get<bool>(), in.Get<float>()};
      if (const Seconds since = in.GetTime(); since != kNever)
        follow_up.waits_since = since;
    }
    if (follow_up.sender < kFirstEntityRow) return in.Fail();
    waiting_.push_back(std::move(follow_up));
  }
}

}  // namespace wits
