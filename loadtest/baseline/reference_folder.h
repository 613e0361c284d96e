#ifndef WITS_LOADTEST_BASELINE_REFERENCE_FOLDER_H_
#define WITS_LOADTEST_BASELINE_REFERENCE_FOLDER_H_

#include <cstdlib>
#include <filesystem>

namespace wits {

// Where the benchmarks and tests look for the reference data, which is not part
// of the project. It may not exist. Its user defines WITS_SOURCE_DIR.
inline std::filesystem::path ReferenceFolder() {
  const char* chosen = std::getenv("WITS_REFERENCE_DIR");
  return std::filesystem::path(WITS_SOURCE_DIR) /
         (chosen != nullptr ? chosen : "../shared");
}

}  // namespace wits

#endif  // WITS_LOADTEST_BASELINE_REFERENCE_FOLDER_H_
