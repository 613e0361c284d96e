#include "client_sdk/recording.h"

#include <cstddef>
#include <cstdint>

#include "core/base/text.h"
#include "core/pack/path_text.h"

namespace wits::sdk {

absl::Status CheckRecordingPath(const std::string& path) {
  if (ToUtf8(path) == path && path.find('\0') == std::string::npos) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "the path to record to is not UTF-8, or has a zero byte");
}

absl::StatusOr<Recorder> StartRecording(const MatchOptions& match,
                                        const RecordedStart& start,
                                        const RecordedPack& pack) {
  const auto room = [most = match.max_record_bytes,
                     used = uint64_t{0}](size_t bytes) mutable {
    used += bytes;
    if (used <= most) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        Cat("it would pass ", most, " bytes; raise max_record_bytes"));
  };
  return Recorder::Create(ToPath(match.record), start, pack, room);
}

Notice RecordingStopped(const absl::Status& why) {
  return {.message = Cat(kRecordingStopped, why.message())};
}

}  // namespace wits::sdk
