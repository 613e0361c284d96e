#include "core/pack/file_source.h"

#include <string_view>

#include "core/base/text.h"

namespace wits {

absl::StatusOr<std::vector<FileSource::Entry>> MemorySource::List(
    const std::string& folder) {
  std::vector<Entry> entries;
  auto file = files_.lower_bound(folder);
  while (file != files_.end() && file->first.starts_with(folder)) {
    const std::string_view rest =
        std::string_view(file->first).substr(folder.size());
    const size_t slash = rest.find('/');
    const bool is_folder = slash != std::string_view::npos;
    entries.push_back({std::string(rest.substr(0, slash)), is_folder});
    // '0' follows '/', so this passes all that is in the folder.
    file = is_folder ? files_.lower_bound(Cat(folder, entries.back().name, "0"))
                     : std::next(file);
  }
  return entries;
}

absl::StatusOr<std::string> MemorySource::Read(const std::string& path,
                                               size_t most_bytes) {
  const auto file = files_.find(path);
  if (file == files_.end()) return absl::NotFoundError("there is no such file");
  if (file->second.size() > most_bytes)
    return absl::ResourceExhaustedError("it is too large");
  return file->second;
}

}  // namespace wits
