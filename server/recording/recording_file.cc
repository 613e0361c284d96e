#include "server/recording/recording_file.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

// Indexing checks this much of a file whole. That takes no time that one would
// notice, and the rest is checked when it is read.
constexpr uint64_t kCheckedBytes = uint64_t{32} << 20;

constexpr size_t kMostMarks = 8192;
constexpr size_t kMostPacks = 4;

absl::Status OutOfOrder() {
  return absl::DataLossError(
      "the recording is damaged: its records are out of order");
}

// Reads a record that must be a T, and moves `position` on.
template <typename T>
absl::StatusOr<T> ReadAs(const RecordReader& reader, uint64_t& position) {
  const auto label = reader.LabelAt(position, reader.size(), /*check=*/false);
  if (!label.ok()) return label.status();
  if (!*label) return absl::UnavailableError("it is cut before its first tick");
  absl::StatusOr<Record> record = reader.Read(position);
  if (!record.ok()) return record.status();
  T* const wanted = std::get_if<T>(&*record);
  if (wanted == nullptr) return OutOfOrder();
  return std::move(*wanted);
}

absl::Status RefusalOf(const LoadedPack& loaded) {
  std::string message = "its pack does not load in this version of Wits";
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    if (each.level != Level::kError) continue;
    message += Cat(": ", each.ToString());
    break;
  }
  return absl::InvalidArgumentError(message);
}

}  // namespace

absl::StatusOr<std::shared_ptr<RecordingFile>> RecordingFile::Open(
    const std::string& path, bool bookmarks) {
  absl::StatusOr<RecordReader> reader = RecordReader::Open(path);
  if (!reader.ok()) return reader.status();
  uint64_t position = RecordReader::kFirstPosition;
  auto start = ReadAs<RecordedStart>(*reader, position);
  if (!start.ok()) return start.status();
  start->limits.work = SIZE_MAX;
  const uint64_t first_pack = position;
  if (const auto pack = ReadAs<RecordedPack>(*reader, position); !pack.ok()) {
    return pack.status();
  }
  std::shared_ptr<RecordingFile> file(new RecordingFile(
      *std::move(reader), *std::move(start), first_pack, position));
  if (const auto range = file->Range(); !range.ok()) return range.status();
  if (bookmarks) {
    absl::StatusOr<RecordReader> own = RecordReader::Temporary();
    if (own.ok()) file->own_keyframes_ = *std::move(own);
  }
  return file;
}

RecordingFile::RecordingFile(RecordReader reader, RecordedStart start,
                             uint64_t first_pack, uint64_t after_it)
    : reader_(std::move(reader)),
      start_(std::move(start)),
      marks_{{.position = after_it, .pack = first_pack}},
      end_(marks_.front()) {}

bool RecordingFile::cut() const {
  const std::lock_guard lock(mutex_);
  return end_.position < size_;
}

bool RecordingFile::replaced() const {
  if (reader_.replaced()) return true;
  const std::lock_guard lock(mutex_);
  if (last_record_ == 0) return false;
  const auto label =
      reader_.LabelAt(last_record_, reader_.size(), /*check=*/false)
          .value_or(std::nullopt);
  return !label || label->hash != end_.hash;
}

absl::StatusOr<TickRange> RecordingFile::Range() {
  const std::lock_guard lock(mutex_);
  size_ = reader_.size();
  if (size_ < end_.position) {
    return absl::DataLossError("the file was cut while it was open");
  }
  while (true) {
    const uint64_t record = end_.position;
    const absl::StatusOr<bool> passed = Pass(end_);
    if (!passed.ok()) {
      return absl::DataLossError(Cat(passed.status().message(),
                                     "; a copy of the bytes before that has ",
                                     end_.ticks, " good ticks"));
    }
    if (!*passed) return TickRange{1, end_.ticks, first_time_, end_.time};
    last_record_ = record;
    if (end_.ticks == 1) first_time_ = end_.time;
    if (end_.keyframe != 0) Keep(end_);
  }
}

absl::StatusOr<bool> RecordingFile::Pass(Mark& mark) const {
  const bool check =
      mark.position >= end_.position && mark.position < kCheckedBytes;
  const auto found = reader_.LabelAt(mark.position, size_, check);
  if (!found.ok()) return found.status();
  const std::optional<RecordReader::Label>& label = *found;
  if (!label) return false;
  if (label->kind == RecordKind::kTick) {
    ++mark.ticks;
    mark.time = label->time;
  } else if (label->kind == RecordKind::kPack) {
    mark.pack = mark.position;
  } else if (label->kind != RecordKind::kKeyframe) {
    return DamagedAt(mark.position);
  }
  mark.keyframe = label->kind == RecordKind::kKeyframe ? mark.position : 0;
  mark.own = false;
  mark.hash = label->hash;
  mark.position = label->next;
  return true;
}

void RecordingFile::Keep(const Mark& mark) {
  const Mark& before = MarkAt(mark.ticks);
  if (mark.ticks - before.ticks < spacing_) return;
  marks_.insert(marks_.begin() + (&before - marks_.data()) + 1, mark);
  if (marks_.size() < kMostMarks) return;
  for (size_t i = 1; i < kMostMarks / 2; ++i) marks_[i] = marks_[2 * i];
  marks_.resize(kMostMarks / 2);
  spacing_ = marks_.back().ticks / marks_.size();
}

const RecordingFile::Mark& RecordingFile::MarkAt(uint64_t ticks) const {
  return *std::prev(std::ranges::upper_bound(marks_, ticks, {}, &Mark::ticks));
}

absl::StatusOr<uint64_t> RecordingFile::TickAt(Seconds time) {
  const std::lock_guard lock(mutex_);
  if (end_.ticks == 0) return absl::OutOfRangeError("it holds no tick");
  if (time < first_time_) {
    return absl::OutOfRangeError(
        Cat("its first tick is at ", first_time_, " s"));
  }
  if (time >= end_.time) return end_.ticks;
  Mark mark = *std::prev(std::ranges::upper_bound(
      marks_.begin() + 1, marks_.end(), time, {}, &Mark::time));
  while (true) {
    const uint64_t before = mark.ticks;
    const absl::StatusOr<bool> passed = Pass(mark);
    if (!passed.ok()) return passed.status();
    if (!*passed || (mark.ticks > before && mark.time > time)) return before;
  }
}

absl::StatusOr<History::Bookmark> RecordingFile::BookmarkBefore(uint64_t tick) {
  std::unique_lock lock(mutex_);
  const Mark mark = MarkAt(std::max<uint64_t>(tick, 1) - 1);
  lock.unlock();
  absl::StatusOr<std::shared_ptr<const Pack>> pack = PackAt(mark.pack);
  if (!pack.ok()) return pack.status();
  if (mark.ticks == 0) return Bookmark{0, mark.position, *pack, start_.start};
  uint64_t position = mark.keyframe;
  auto keyframe = ReadAs<Keyframe>(
      mark.own && own_keyframes_ ? *own_keyframes_ : reader_, position);
  if (!keyframe.ok()) return keyframe.status();
  return Bookmark{mark.ticks, mark.position, *pack, std::move(keyframe->state)};
}

absl::StatusOr<History::Entry> RecordingFile::Read(uint64_t& position) {
  std::unique_lock lock(mutex_);
  const uint64_t end = end_.position;
  lock.unlock();
  while (position < end) {
    const uint64_t from = position;
    absl::StatusOr<Record> record = reader_.Read(position);
    if (!record.ok()) return record.status();
    if (auto* tick = std::get_if<RecordedTick>(&*record)) {
      return Entry(std::move(*tick));
    }
    if (auto* keyframe = std::get_if<Keyframe>(&*record)) {
      if (keyframe->jump) return Entry(std::move(*keyframe));
      continue;
    }
    absl::StatusOr<std::shared_ptr<const Pack>> pack = PackAt(from);
    if (!pack.ok()) return pack.status();
    return Entry(*std::move(pack));
  }
  return Entry();
}

void RecordingFile::Reached(uint64_t ticks, uint64_t position,
                            const MovableSession& session) {
  if (!own_keyframes_) return;
  const std::lock_guard lock(mutex_);
  Mark mark = MarkAt(ticks);
  if (ticks - mark.ticks < std::max(spacing_, kTicksPerKeyframe)) return;
  while (mark.position < position) {
    if (!Pass(mark).value_or(false)) return;
  }
  const absl::StatusOr<uint64_t> kept = own_keyframes_->Append(
      BodyOf(Keyframe{.state = session.Save()}, mark.time));
  if (!kept.ok()) return;  // It would only have saved time.
  mark.keyframe = *kept;
  mark.own = true;
  Keep(mark);
}

absl::StatusOr<std::shared_ptr<const Pack>> RecordingFile::PackAt(
    uint64_t position) {
  const std::lock_guard lock(packs_mutex_);
  if (const auto held = packs_.find(position); held != packs_.end()) {
    return held->second;
  }
  uint64_t next = position;
  const auto record = ReadAs<RecordedPack>(reader_, next);
  if (!record.ok()) return record.status();
  const LoadedPack loaded = LoadPack(record->files, record->origin);
  if (loaded.pack == nullptr) return RefusalOf(loaded);
  if (packs_.size() == kMostPacks) packs_.erase(packs_.begin());
  return packs_[position] = loaded.pack;
}

}  // namespace wits
