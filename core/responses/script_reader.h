#ifndef WITS_CORE_RESPONSES_SCRIPT_READER_H_
#define WITS_CORE_RESPONSES_SCRIPT_READER_H_

#include <string_view>

#include "absl/status/statusor.h"

#include "core/base/diagnostics.h"
#include "core/responses/spec.h"

namespace wits {

struct ScriptFile {
  std::string_view name;      // Must outlive the spec, whose positions use it.
  std::string_view contents;  // Without a byte order mark.
};

// Finds the files that one root script includes.
class ScriptFiles {
 public:
  virtual ~ScriptFiles() = default;

  // `path` is as an #include wrote it: relative to the root's `scripts` folder,
  // in any letter case. One file always has one name, and its contents last as
  // long as this object. The message of NotFound becomes a warning at the
  // #include, and that of any other status an error.
  virtual absl::StatusOr<ScriptFile> Open(std::string_view path) = 0;
};

// Reads Valve response scripts into a spec.
class ScriptReader {
 public:
  // `spec.speech` must be final. Both arguments must outlive the reader.
  ScriptReader(ResponseSpec& spec, Diagnostics& diagnostics)
      : spec_(spec), diagnostics_(diagnostics) {}

  // Reads `root` and all that it includes. It may use the names that earlier
  // roots defined, and no file is read twice.
  void Read(const ScriptFile& root, ScriptFiles& files);

 private:
  ResponseSpec& spec_;
  Diagnostics& diagnostics_;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_SCRIPT_READER_H_
