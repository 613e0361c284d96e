#ifndef WITS_SERVER_IMPORT_PACK_WRITER_H_
#define WITS_SERVER_IMPORT_PACK_WRITER_H_

#include "core/base/diagnostics.h"
#include "core/pack/file_source.h"
#include "server/import/curvature_project.h"
#include "server/import/pack_names.h"

namespace wits {

// The files of a pack that chooses as `project` does. Warns where it will not.
FileMap WritePackFiles(const CurvatureProject& project, const PackNames& names,
                       Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_PACK_WRITER_H_
