// Reads files that hold secrets. No error quotes what a file holds.
#ifndef WITS_SERVER_ACCESS_SECRET_FILES_H_
#define WITS_SERVER_ACCESS_SECRET_FILES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wits {

absl::Status UnusableFile(const std::string& path, std::string_view why);

// Its text, of at most 4 MB.
absl::StatusOr<std::string> ReadSecretFile(const std::string& path);

// One token on a line, and at least one. Blank lines are skipped.
absl::StatusOr<std::vector<std::string>> ReadTokenFile(const std::string& path);

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_SECRET_FILES_H_
