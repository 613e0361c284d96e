#include "core/speech/speakers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/facts/fact_archive.h"

namespace wits {
namespace {

// In UTF-8, every byte but a continuation starts one.
size_t CountCharacters(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

constexpr uint64_t kSpeechPurpose = Mix(0x5EEC4);

// A game that reports lines may still lose a report.
constexpr Seconds kWaitForReport = 30;

// How long a line lasts in a game that does not say.
Seconds Estimate(EntryType type, std::string_view text) {
  constexpr Seconds kToHear = 3;
  constexpr Seconds kToNotice = 1;
  constexpr Seconds kToReadCharacter = 0.06;
  if (type != EntryType::kPrint) return kToHear;
  return kToNotice +
         kToReadCharacter * static_cast<double>(CountCharacters(text));
}

}  // namespace

void Speakers::Update() {
  by_row_.resize(roster_.row_count());
  for (const Row row : roster_.removed()) {
    forbidden_count_ -= by_row_[row].forbidden.size();
    const bool listed = by_row_[row].listed;
    by_row_[row] = Speaker();
    by_row_[row].listed = listed;
  }
}

uint32_t Speakers::StartLine(Row row, const Utterance& utterance) {
  const auto& [type, text, seconds, predelay, delay, priority] = utterance;
  Speaker& speaker = by_row_[row];
  speaker.line = lines_issued_ = NextSerial(lines_issued_);
  speaker.begins = clock_.now + std::max(predelay, 0.0);
  speaker.priority = priority;
  speaker.has_length = seconds.has_value();
  if (seconds) {
    speaker.ends = speaker.begins + *seconds;
  } else if (speech_.line_time) {
    speaker.ends = clock_.now + *speech_.line_time;
  } else {
    speaker.ends = speaker.begins +
                   (expects_reports_ ? kWaitForReport : Estimate(type, text));
  }
  speaker.delay = delay;
  List(row);
  return speaker.line;
}

void Speakers::List(Row row) {
  Speaker& speaker = by_row_[row];
  speaker.was_alive = facts_.IsAlive(row);
  if (!std::exchange(speaker.listed, true)) busy_.push_back(row);
}

std::span<const Row> Speakers::ExpectReports() {
  changed_.clear();
  if (std::exchange(expects_reports_, true) || speech_.line_time) return {};
  for (const Row row : busy_) {
    Speaker& speaker = by_row_[row];
    if (!IsSpeaking(row) || speaker.has_length) continue;
    speaker.ends = std::max(speaker.ends, speaker.begins + kWaitForReport);
    changed_.push_back(row);
  }
  return changed_;
}

std::span<const Row> Speakers::SilenceTheDead() {
  changed_.clear();
  const float* const alive = facts_.column(kAlive);
  for (const Row row : busy_) {
    Speaker& speaker = by_row_[row];
    if (speaker.was_alive == (alive[row] > 0)) continue;
    speaker.was_alive = !speaker.was_alive;
    if (speaker.was_alive || !IsBusy(row)) continue;
    if (IsSpeaking(row)) changed_.push_back(row);
    speaker.ends = std::min(speaker.ends, clock_.now);
    speaker.delay = 0;
  }
  // It does no harm to stay listed for a while.
  constexpr uint64_t kTicksBetweenSweeps = 16;
  if (clock_.tick % kTicksBetweenSweeps == 0) {
    std::erase_if(busy_, [&](Row row) {
      by_row_[row].listed = IsSpeaking(row) || IsBusy(row);
      return !by_row_[row].listed;
    });
  }
  return changed_;
}

void Speakers::Forbid(Row row, uint64_t subject, Seconds until) {
  if (by_row_[row].forbidden.insert_or_assign(subject, until).second) {
    ++forbidden_count_;
  }
}

Seconds Speakers::ForbiddenUntil(Row row, uint64_t subject) const {
  const auto& forbidden = by_row_[row].forbidden;
  const auto found = forbidden.find(subject);
  return found == forbidden.end() ? kLongAgo : found->second;
}

Random Speakers::NextDraws(Row row) {
  Speaker& speaker = by_row_[row];
  if (std::exchange(speaker.queried, clock_.tick) != clock_.tick) {
    speaker.queries = 0;
  }
  return clock_.Draws(roster_.id(row), kSpeechPurpose + speaker.queries++);
}

void Speakers::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  out.Put<uint32_t, bool>(lines_issued_, expects_reports_);
  const size_t room = out.LeaveRoomForCount();
  size_t count = 0;
  for (const Row row : entities) {
    if (row >= by_row_.size() || by_row_[row].line == 0) continue;
    const Speaker& speaker = by_row_[row];
    ++count;
    PutRow(roster_, row, out);
    out.Put<uint32_t, double, double, double, float, bool>(
        speaker.line, speaker.begins, speaker.ends, speaker.delay,
        speaker.priority, speaker.has_length);
    std::vector<std::pair<uint64_t, Seconds>> forbidden;
    for (const auto& entry : speaker.forbidden) {
      if (!clock_.Reached(entry.second)) forbidden.emplace_back(entry);
    }
    std::ranges::sort(forbidden);
    out.PutShort(forbidden.size());
    for (const auto& [topic, until] : forbidden) {
      out.Put<uint64_t, double>(topic, until);
    }
  }
  out.FillInCount(room, count);
}

void Speakers::Load(CheckpointReader& in) {
  by_row_.resize(roster_.row_count());
  lines_issued_ = in.Get<uint32_t>();
  expects_reports_ = in.format() > 1 && in.Get<bool>();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(roster_, in);
    List(row);
    Speaker& speaker = by_row_[row];
    speaker.line = in.Get<uint32_t>();
    if (in.format() > 1) speaker.begins = in.GetTime();
    speaker.ends = in.GetTime();
    speaker.delay = in.GetTime();
    if (!std::isfinite(speaker.delay)) in.Fail();
    if (in.format() > 1) {
      speaker.priority = in.Get<float>();
      speaker.has_length = in.Get<bool>();
    }
    for (size_t k = in.GetShortCount(); k > 0 && in.ok(); --k) {
      const auto topic = in.Get<uint64_t>();
      Forbid(row, topic, in.GetTime());
    }
  }
}

size_t Speakers::bytes() const {
  constexpr size_t kEntryBytes = 32;
  return by_row_.size() * sizeof(Speaker) + forbidden_count_ * kEntryBytes;
}

}  // namespace wits
