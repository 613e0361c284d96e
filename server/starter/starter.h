#ifndef WITS_SERVER_STARTER_STARTER_H_
#define WITS_SERVER_STARTER_STARTER_H_

#include <string>

#include "absl/status/status.h"

#include "core/pack/file_source.h"

namespace wits {

// A small pack with a scenario.
FileMap StarterFiles();

// Adds the schemas to `files`, and to each YAML file the line that tells an
// editor which one it follows.
FileMap WithSchemas(FileMap files);

// Writes `files` within `folder`, which is made if need be. If any of them
// exists, or one cannot be written, none of them is left behind.
absl::Status WriteNewFiles(const std::string& folder, const FileMap& files);

}  // namespace wits

#endif  // WITS_SERVER_STARTER_STARTER_H_
