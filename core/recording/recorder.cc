#include "core/recording/recorder.h"

#include <array>
#include <bit>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

absl::Status CannotRecord(const fs::path& path, std::string_view why) {
  const std::u8string name = path.u8string();
  return absl::InvalidArgumentError(Cat(
      "cannot record to ", std::string(name.begin(), name.end()), ": ", why));
}

std::string LastError() { return std::generic_category().message(errno); }

bool HoldsOtherData(const fs::path& path) {
  std::string start(kRecordingMagic.size(), '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), std::ssize(start));
  start.resize(file.gcount());
  return !file.is_open() || !kRecordingMagic.starts_with(start);
}

}  // namespace

absl::StatusOr<Recorder> Recorder::Create(const fs::path& path,
                                          const RecordedStart& start,
                                          const RecordedPack& pack, Room room) {
  const std::string first = BodyOf(start);
  const std::string second = BodyOf(pack, 0);
  const auto format = std::bit_cast<std::array<char, 4>>(kRecordingFormat);
  const std::string opening =
      Cat(kRecordingMagic, std::string(format.begin(), format.end()),
          HeadOf(first), first, HeadOf(second), second);
  if (const absl::Status status =
          room ? room(opening.size()) : absl::OkStatus();
      !status.ok()) {
    return CannotRecord(path, std::string(status.message()));
  }
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) {
    if (HoldsOtherData(path)) {
      return CannotRecord(path, "that file exists, and is not a recording");
    }
    // A new file, since somebody may still be reading or writing the old one.
    fs::remove(fs::canonical(path, ignored), ignored);
  }
  Recorder recorder(path, std::move(room));
  if (recorder.stopped()) return CannotRecord(path, LastError());
  if (auto status = recorder.Write(opening, {}); !status.ok()) return status;
  return recorder;
}

Recorder::Recorder(fs::path path, Room room)
    : path_(std::move(path)),
      room_(std::move(room)),
      file_(path_, std::ios::binary) {}

absl::Status Recorder::Add(const RecordedPack& pack) {
  return stopped() ? absl::OkStatus() : Append(BodyOf(pack, time_));
}

absl::Status Recorder::Add(const Tick& tick, const Decisions& decisions,
                           const MovableSession& session) {
  absl::Status status = Add(tick, decisions);
  if (stopped() || ticks_since_keyframe_ < kTicksPerKeyframe) return status;
  return Add(Keyframe{.state = session.Save()});
}

absl::Status Recorder::Add(const Tick& tick, const Decisions& decisions) {
  time_ = decisions.time;
  ++ticks_since_keyframe_;
  return stopped() ? absl::OkStatus() : Append(BodyOf(tick, decisions));
}

absl::Status Recorder::Add(const Keyframe& keyframe) {
  ticks_since_keyframe_ = 0;
  return stopped() ? absl::OkStatus() : Append(BodyOf(keyframe, time_));
}

absl::Status Recorder::Append(std::string_view body) {
  absl::Status status;
  if (body.size() > UINT32_MAX) {
    status = absl::ResourceExhaustedError("the match is over 4 GB");
  } else if (room_) {
    status = room_(kRecordHeadBytes + body.size());
  }
  if (status.ok()) return Write(HeadOf(body), body);
  file_.close();
  return CannotRecord(path_, std::string(status.message()));
}

absl::Status Recorder::Write(std::string_view head, std::string_view body) {
  if (file_ << head << body << std::flush) return absl::OkStatus();
  const std::string why = LastError();
  file_.close();
  return CannotRecord(path_, why);
}

}  // namespace wits
