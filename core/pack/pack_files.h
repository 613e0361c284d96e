#ifndef WITS_CORE_PACK_PACK_FILES_H_
#define WITS_CORE_PACK_PACK_FILES_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/diagnostics.h"
#include "core/pack/file_kinds.h"
#include "core/pack/file_source.h"
#include "core/scripts/script_reader.h"

namespace wits {

// Finds the files of one pack and reads each once, within the limits on size.
// Contents are made plain, as saved_text.h describes.
class PackFiles {
 public:
  using File = FileMap::value_type;

  // What is read goes into `kept`. The arguments must outlive this object.
  PackFiles(FileSource& source, FileMap& kept, Diagnostics& diagnostics)
      : source_(source), kept_(kept), diagnostics_(diagnostics) {}

  // The manifest, then the other YAML files by path. Nothing if one of them
  // cannot be read, which is reported.
  std::optional<std::vector<const File*>> ReadYaml();

  // Reads the YAML files under tests/, which are no part of the pack itself.
  void ReadTests();

  // Gives `reader` the script at `path`, and the files that it includes. False
  // if there is no such script, which is reported.
  bool ReadScript(const Word& path, ScriptReader& reader);

  // Null if the sheet at `path` cannot be read, which is reported.
  const File* ReadSheet(const Word& path);

 private:
  class Includes;
  // Sorted by name in lower case, then by name.
  using Listing = absl::StatusOr<std::vector<FileSource::Entry>>;

  const Listing& List(const std::string& folder);
  bool FindYaml(const std::string& top, std::vector<std::string>& paths);
  void WarnIfMisnamed(std::string_view path);
  bool IsForeign(const File& file, bool (*belongs)(std::string_view),
                 std::string_view lacks);
  const File* ReadYamlFile(const std::string& path);
  absl::StatusOr<std::string> Resolve(std::string_view base,
                                      std::string_view path);
  absl::StatusOr<ScriptFile> OpenScript(std::string_view base,
                                        std::string_view path);
  std::string IncludeBase(std::string_view script) const;

  FileSource& source_;
  FileMap& kept_;
  Diagnostics& diagnostics_;
  std::map<std::string, Listing> listings_;
  std::string script_encoding_;
  size_t yaml_bytes_ = 0;
  size_t script_bytes_ = 0;
  size_t sheet_bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_PACK_FILES_H_
