#ifndef WITS_SERVER_IMPORT_IMPORT_H_
#define WITS_SERVER_IMPORT_IMPORT_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/pack/file_source.h"
#include "core/pack/pack.h"

namespace wits {

struct ImportedPack {
  std::shared_ptr<const Pack> pack;
  FileMap files;  // The pack's, and its scenarios.
  size_t scenarios = 0;
};

// Turns the Curvature project in `bytes` into a pack that loads. What could not
// be carried over is a warning; nothing is returned if there is an error.
std::optional<ImportedPack> ImportCurvature(std::string_view file,
                                            std::string_view bytes,
                                            Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_IMPORT_H_
