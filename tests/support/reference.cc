#include "tests/support/reference.h"

#include <fstream>
#include <sstream>

#include "gtest/gtest.h"

#include "loadtest/baseline/reference_folder.h"

namespace wits::test {

std::filesystem::path SourcePath(std::string_view relative) {
  return std::filesystem::path(WITS_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> ReferencePath(std::string_view relative) {
  const std::filesystem::path path = ReferenceFolder() / relative;
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

std::string ReadFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  EXPECT_TRUE(file.is_open()) << "cannot read " << path;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace wits::test
