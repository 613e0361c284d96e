#ifndef WITS_SERVER_LINES_EXPORT_H_
#define WITS_SERVER_LINES_EXPORT_H_

#include <span>
#include <string>

#include "core/pack/pack.h"
#include "core/pack/pack_specs.h"

namespace wits {

// A sheet with a row for each line of the pack, and columns for each of
// `languages`. As a sheet of the pack it only translates.
std::string ExportLines(const Pack& pack, const PackSpecs& specs,
                        std::span<const std::string> languages);

// Whether the pack's file at `path` holds anything that such an export lacks.
bool HoldsMoreThanExport(const Pack& pack, const PackSpecs& specs,
                         const std::string& path,
                         std::span<const std::string> languages);

}  // namespace wits

#endif  // WITS_SERVER_LINES_EXPORT_H_
