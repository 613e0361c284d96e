#include "core/responses/speakers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/facts/fact_archive.h"

namespace wits {
namespace {

constexpr uint64_t kSpeechPurpose = Mix(0x5EEC4);

}  // namespace

void Speakers::Update() {
  by_row_.resize(roster_.row_count());
  for (const Row row : roster_.removed()) {
    forbidden_count_ -= by_row_[row].forbidden.size();
    by_row_[row] = Speaker();
  }
}

uint32_t Speakers::StartLine(Row row, Seconds length, Seconds delay) {
  Speaker& speaker = by_row_[row];
  speaker.line = lines_issued_ = NextSerial(lines_issued_);
  speaker.ends = clock_.now + length;
  speaker.delay = delay;
  return speaker.line;
}

void Speakers::Forbid(Row row, std::string_view topic, Seconds until) {
  Forbid(by_row_[row], HashIgnoringCase(topic), until);
}

void Speakers::Forbid(Speaker& speaker, uint64_t topic, Seconds until) {
  if (speaker.forbidden.insert_or_assign(topic, until).second) {
    ++forbidden_count_;
  }
}

bool Speakers::IsForbidden(Row row, std::string_view topic) const {
  const auto& forbidden = by_row_[row].forbidden;
  if (forbidden.empty()) return false;
  const auto found = forbidden.find(HashIgnoringCase(topic));
  return found != forbidden.end() && !clock_.Reached(found->second);
}

Random Speakers::NextDraws(Row row) {
  Speaker& speaker = by_row_[row];
  if (std::exchange(speaker.queried, clock_.tick) != clock_.tick) {
    speaker.queries = 0;
  }
  return clock_.Draws(roster_.id(row), kSpeechPurpose + speaker.queries++);
}

void Speakers::Save(ArchiveWriter& out) const {
  std::vector<Row> rows;
  for (Row row = kFirstEntityRow; row < by_row_.size(); ++row) {
    if (by_row_[row].line != 0) rows.push_back(row);
  }
  roster_.SortById(rows);
  out.Put<uint32_t>(lines_issued_);
  out.PutCount(rows.size());
  for (const Row row : rows) {
    const Speaker& speaker = by_row_[row];
    PutRow(roster_, row, out);
    out.Put<uint32_t>(speaker.line);
    out.Put<double>(speaker.ends);
    out.Put<double>(speaker.delay);
    std::vector<std::pair<uint64_t, Seconds>> forbidden;
    for (const auto& entry : speaker.forbidden) {
      if (!clock_.Reached(entry.second)) forbidden.emplace_back(entry);
    }
    std::ranges::sort(forbidden);
    out.PutCount(forbidden.size());
    for (const auto& [topic, until] : forbidden) {
      out.Put<uint64_t>(topic);
      out.Put<double>(until);
    }
  }
}

void Speakers::Load(CheckpointReader& in) {
  by_row_.resize(roster_.row_count());
  lines_issued_ = in.Get<uint32_t>();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    Speaker& speaker = by_row_[GetRow(roster_, in)];
    speaker.line = in.Get<uint32_t>();
    speaker.ends = in.GetTime();
    speaker.delay = in.GetTime();
    if (!std::isfinite(speaker.delay)) in.Fail();
    for (size_t k = in.GetCount(); k > 0 && in.ok(); --k) {
      const auto topic = in.Get<uint64_t>();
      Forbid(speaker, topic, in.GetTime());
    }
  }
}

size_t Speakers::bytes() const {
  constexpr size_t kEntryBytes = 32;
  return by_row_.size() * sizeof(Speaker) + forbidden_count_ * kEntryBytes;
}

}  // namespace wits
