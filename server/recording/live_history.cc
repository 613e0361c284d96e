#include "server/recording/live_history.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

// What a kept tick costs beside its body.
constexpr size_t kBytesAroundTick = 96;
// A generous guess at a compiled pack's size, over that of its files.
constexpr size_t kPackGrowth = 20;
// How much longer to wait after a keyframe that was too large to keep.
constexpr uint64_t kBackOff = 8;

size_t BytesOf(const SessionStart& keyframe) {
  size_t bytes = keyframe.checkpoint.capacity();
  for (const std::string& name : keyframe.names) {
    bytes += sizeof(std::string) + name.size();
  }
  return bytes;
}

size_t BytesOf(const Pack& pack) {
  size_t bytes = 0;
  for (const auto& [path, contents] : pack.files()) bytes += contents.size();
  return kPackGrowth * bytes;
}

absl::Status NotHeld(uint64_t tick) {
  return absl::OutOfRangeError(Cat("tick ", tick,
                                   " is not in the match's history; see ",
                                   "--history-seconds and --history-mb"));
}

}  // namespace

void HistoryBudget::Enforce() {
  const std::lock_guard lock(mutex_);
  for (LiveHistory* const history : histories_) {
    const std::lock_guard its_lock(history->mutex_);
    while (history->bytes_ > history->Share()) history->DropOldest();
  }
}

LiveHistory::LiveHistory(HistoryBudget& budget, const Limits& limits)
    : budget_(budget), limits_(limits) {
  limits_.stop = nullptr;
  const std::lock_guard lock(budget_.mutex_);
  budget_.histories_.insert(this);
  ++budget_.count_;
}

LiveHistory::~LiveHistory() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.histories_.erase(this);
  --budget_.count_;
  budget_.used_ -= bytes_;
}

size_t LiveHistory::Share() const {
  return std::min(budget_.limits_.bytes / budget_.count_, limits_.bytes / 2);
}

bool LiveHistory::IsUpToDate() const {
  return !stretches_.empty() && stretches_.back().last_tick() == ticks_;
}

void LiveHistory::Charge(Stretch& stretch, size_t bytes) {
  stretch.bytes += bytes;
  bytes_ += bytes;
  budget_.used_ += bytes;
}

void LiveHistory::DropOldest() {
  bytes_ -= stretches_.front().bytes;
  budget_.used_ -= stretches_.front().bytes;
  stretches_.pop_front();
}

void LiveHistory::BeforeTick(const MovableSession& session) {
  if (budget_.limits_.seconds <= 0) return;
  if (opening_ && opening_->pack == session.pack()) return;
  std::unique_lock lock(mutex_);
  const bool reloaded =
      IsUpToDate() && stretches_.back().pack != session.pack();
  // The history may now be all that keeps the old pack.
  if (reloaded) Charge(stretches_.back(), BytesOf(*stretches_.back().pack));
  // Keyframes are half of the cost, so a stretch is twice as long if it fits.
  const bool has_room = IsUpToDate() && stretches_.back().bytes < Share() / 3;
  lock.unlock();
  const uint64_t due = next_keyframe_ + (has_room ? kTicksPerKeyframe : 0);
  if (!reloaded && !opening_ && ticks_ < due) return;

  auto keyframe = std::make_shared<SessionStart>(session.Save());
  keyframe->checkpoint.shrink_to_fit();
  const bool fits = BytesOf(*keyframe) < Share();
  next_keyframe_ = ticks_ + (fits ? 1 : kBackOff) * kTicksPerKeyframe;
  opening_ = {ticks_, session.pack(), reloaded, std::move(keyframe)};
}

void LiveHistory::AfterTick(const Tick& tick, const Decisions& decisions) {
  std::unique_lock lock(mutex_);
  const size_t share = Share();
  if (opening_) {
    while (!IsUpToDate() && !stretches_.empty()) DropOldest();
    Stretch& stretch = stretches_.emplace_back(*std::move(opening_));
    opening_.reset();
    Charge(stretch, BytesOf(*stretch.keyframe));
  }
  if (IsUpToDate()) {
    Stretch& newest = stretches_.back();
    auto body = std::make_shared<std::string>(BodyOf(tick, decisions));
    const size_t bytes = body->size() + kBytesAroundTick;
    if (newest.ticks.empty() || newest.bytes + bytes <= share) {
      newest.ticks.push_back({decisions.time, std::move(body)});
      Charge(newest, bytes);
    }
  }
  ++ticks_;
  const Seconds oldest_wanted = decisions.time - budget_.limits_.seconds;
  while (bytes_ > share ||
         (stretches_.size() > 1 &&
          stretches_[1].ticks.front().time <= oldest_wanted)) {
    DropOldest();
  }
  lock.unlock();
  if (budget_.used_ > budget_.limits_.bytes) budget_.Enforce();
}

void LiveHistory::Append(const Stretch& stretch) {
  stretches_.push_back(stretch);
  bytes_ += stretch.bytes;
  budget_.used_ += stretch.bytes;
}

std::shared_ptr<LiveHistory> LiveHistory::Copy() const {
  auto copy = std::make_shared<LiveHistory>(budget_, limits_);
  const std::scoped_lock lock(mutex_, copy->mutex_);
  for (const Stretch& stretch : stretches_) copy->Append(stretch);
  return copy;
}

void LiveHistory::CatchUpWith(const LiveHistory& source) {
  const std::scoped_lock lock(mutex_, source.mutex_);
  for (const Stretch& stretch : source.stretches_) {
    if (stretches_.empty() || bytes_ > Share() / 2) return;
    Stretch& newest = stretches_.back();
    if (stretch.ticks_before == newest.ticks_before) {
      Charge(newest, stretch.bytes - newest.bytes);
      newest.ticks.insert(newest.ticks.end(),
                          stretch.ticks.begin() + std::ssize(newest.ticks),
                          stretch.ticks.end());
    } else if (stretch.ticks_before == newest.last_tick()) {
      Append(stretch);
    }
  }
}

absl::StatusOr<TickRange> LiveHistory::Range() {
  const std::lock_guard lock(mutex_);
  if (stretches_.empty()) return TickRange();
  const Stretch& oldest = stretches_.front();
  const Stretch& newest = stretches_.back();
  return TickRange{oldest.ticks_before + 1, newest.last_tick(),
                   oldest.ticks.front().time, newest.ticks.back().time};
}

absl::StatusOr<uint64_t> LiveHistory::TickAt(Seconds time) {
  const std::lock_guard lock(mutex_);
  const auto after = std::ranges::upper_bound(
      stretches_, time, {},
      [](const Stretch& each) { return each.ticks.front().time; });
  if (after == stretches_.begin()) {
    return absl::OutOfRangeError(
        Cat("the match's history does not reach back to ", time, " s"));
  }
  const Stretch& stretch = *std::prev(after);
  return stretch.ticks_before +
         (std::ranges::upper_bound(stretch.ticks, time, {}, &KeptTick::time) -
          stretch.ticks.begin());
}

const LiveHistory::Stretch* LiveHistory::StretchWith(uint64_t tick) const {
  const auto found =
      std::ranges::lower_bound(stretches_, tick, {}, &Stretch::last_tick);
  return found != stretches_.end() && found->ticks_before < tick ? &*found
                                                                 : nullptr;
}

// A position is twice the ticks before it, and one more once the reload that
// comes ahead of the next tick has been read.
absl::StatusOr<History::Bookmark> LiveHistory::BookmarkBefore(uint64_t tick) {
  std::unique_lock lock(mutex_);
  const Stretch* stretch = StretchWith(tick);
  if (stretch == nullptr) stretch = StretchWith(tick - 1);  // The next to come.
  if (stretch == nullptr) return NotHeld(tick);
  Bookmark bookmark{stretch->ticks_before, 2 * stretch->ticks_before + 1,
                    stretch->pack};
  const std::shared_ptr<const SessionStart> keyframe = stretch->keyframe;
  lock.unlock();
  bookmark.state = *keyframe;
  return bookmark;
}

absl::StatusOr<History::Entry> LiveHistory::Read(uint64_t& position) {
  const uint64_t tick = position / 2 + 1;
  std::unique_lock lock(mutex_);
  const Stretch* const stretch = StretchWith(tick);
  if (stretch == nullptr) {
    if (StretchWith(tick - 1) != nullptr) return Entry();
    return NotHeld(tick);
  }
  if (stretch->reloaded && position == 2 * stretch->ticks_before) {
    ++position;
    return Entry(stretch->pack);
  }
  const std::shared_ptr<const std::string> body =
      stretch->ticks[tick - stretch->ticks_before - 1].body;
  lock.unlock();
  std::optional<Record> record = ParseRecord(*body);
  if (!record) return absl::InternalError("a kept tick cannot be read");
  position = 2 * tick;
  return Entry(std::get<RecordedTick>(*std::move(record)));
}

}  // namespace wits
