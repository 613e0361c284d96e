#ifndef WITS_TESTS_SUPPORT_REFERENCE_H_
#define WITS_TESTS_SUPPORT_REFERENCE_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace wits::test {

// `relative` within the project's own source tree.
std::filesystem::path SourcePath(std::string_view relative);

// `relative` within the reference data. Returns nothing if it is not there.
//
//   const auto file = ReferencePath("utility/curves.jsonl");
//   if (!file) GTEST_SKIP() << kNoReference;
std::optional<std::filesystem::path> ReferencePath(std::string_view relative);

inline constexpr std::string_view kNoReference =
    "no reference data; set WITS_REFERENCE_DIR";

// The file's bytes. Fails the test if it cannot be read.
std::string ReadFile(const std::filesystem::path& path);

}  // namespace wits::test

#endif  // WITS_TESTS_SUPPORT_REFERENCE_H_
