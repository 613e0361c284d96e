#ifndef WITS_SERVER_COMMANDS_RECORDINGS_H_
#define WITS_SERVER_COMMANDS_RECORDINGS_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "server/commands/flags.h"
#include "server/recording/recording_file.h"

namespace wits {

// Declares RECORDING..., of which there must be one.
void DeclareRecordings(Flags& flags, std::vector<std::string>& paths);

// Opens a recording for a command. It says on standard error if the file is
// cut, or another version of Wits made it.
absl::StatusOr<std::shared_ptr<RecordingFile>> OpenRecording(
    const std::string& path);

// `status`, with "cannot VERB PATH: " ahead of an error's message.
absl::Status AboutRecording(std::string_view verb, const std::string& path,
                            const absl::Status& status);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_RECORDINGS_H_
