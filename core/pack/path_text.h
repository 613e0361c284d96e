// Wits keeps paths as UTF-8 with forward slashes. On Windows the system's are
// neither, and std::filesystem would read ours in the machine's code page.
#ifndef WITS_CORE_PACK_PATH_TEXT_H_
#define WITS_CORE_PACK_PATH_TEXT_H_

#include <filesystem>
#include <string>
#include <string_view>

namespace wits {

std::filesystem::path ToPath(std::string_view text);
std::string PathText(const std::filesystem::path& path);

}  // namespace wits

#endif  // WITS_CORE_PACK_PATH_TEXT_H_
