#ifndef WITS_SERVER_IMPORT_CONSIDERATION_WRITER_H_
#define WITS_SERVER_IMPORT_CONSIDERATION_WRITER_H_

#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "server/import/curvature_project.h"
#include "server/import/pack_names.h"

namespace wits {

struct WrittenConsideration {
  std::string yaml;  // One item of `considerations`.
  // Conditions that keep the behavior out where Curvature scores 0 and the same
  // curve here does not.
  std::vector<std::string> gates;
};

// Warns of whatever will not score as it does in Curvature.
WrittenConsideration WriteConsideration(
    const CurvatureProject::Consideration& consideration,
    const CurvatureProject& project, const PackNames& names,
    Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_CONSIDERATION_WRITER_H_
