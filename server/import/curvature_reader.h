#ifndef WITS_SERVER_IMPORT_CURVATURE_READER_H_
#define WITS_SERVER_IMPORT_CURVATURE_READER_H_

#include <string_view>

#include "core/base/diagnostics.h"
#include "server/import/curvature_project.h"

namespace wits {

// Reads the XML that Curvature saves. The result is only whole if `diagnostics`
// gained no error. Its positions point at `file`.
CurvatureProject ReadCurvatureProject(std::string_view file,
                                      std::string_view bytes,
                                      Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_CURVATURE_READER_H_
