#ifndef WITS_SERVER_COMMANDS_SAVE_FILE_H_
#define WITS_SERVER_COMMANDS_SAVE_FILE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// Refuses a file that is empty, or longer than `most_bytes`.
absl::StatusOr<std::string> ReadSaveFile(const std::string& path,
                                         size_t most_bytes);

// Whatever happens, `path` holds either all of `bytes` or what it held before.
// It keeps its permissions, and is refused if it is read-only.
absl::Status WriteSaveFile(const std::string& path, std::string_view bytes);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_SAVE_FILE_H_
