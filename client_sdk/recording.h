// What both back ends need to record a match.
#ifndef WITS_CLIENT_SDK_RECORDING_H_
#define WITS_CLIENT_SDK_RECORDING_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/recording/recorder.h"
#include "wits/client.h"

namespace wits::sdk {

// Refuses what no file could be called.
absl::Status CheckRecordingPath(const std::string& path);

// Makes the file `match.record`, bounded by `match.max_record_bytes`.
absl::StatusOr<Recorder> StartRecording(const MatchOptions& match,
                                        const RecordedStart& start,
                                        const RecordedPack& pack);

// Tells the game, in a message that starts with kRecordingStopped.
inline constexpr std::string_view kRecordingStopped =
    "the recording has stopped, and the match goes on: ";
Notice RecordingStopped(const absl::Status& why);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_RECORDING_H_
