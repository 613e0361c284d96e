#ifndef WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_
#define WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"
#include "core/utility/kernels.h"
#include "server/studio/workspace.h"

namespace wits::studio {

// Adds a consideration to a behavior, or gives one a new range and curve.
struct ConsiderationEdit {
  std::string behavior;
  std::optional<size_t> index;  // Nothing adds one.
  std::string input;            // Of the one that is added.
  Transfer transfer;
};

// The file that defines the behavior, with the edit made and nothing else
// changed. InvalidArgument, with the compiler's words, if it would not load.
absl::StatusOr<Draft> ApplyEdit(const ConsiderationEdit& edit, const Pack& pack,
                                const Workspace& workspace);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_
