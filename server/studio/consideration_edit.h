#ifndef WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_
#define WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"
#include "core/utility/kernels.h"
#include "server/studio/workspace.h"

namespace wits::studio {

// Adds a consideration to a behavior, gives one a new range and curve, or
// removes one.
struct ConsiderationEdit {
  std::string behavior;
  std::string input;
  Transfer transfer;

  // The one to change, as the page last saw it. It may have moved since.
  struct Seen {
    size_t index = 0;
    Transfer transfer;
  };
  std::optional<Seen> seen;  // Nothing adds one.
  bool removes = false;      // The one that was seen.
};

struct EditedFile {
  std::string old_text;
  Draft draft;
  std::string revision;              // Of the pack, once `draft` is saved.
  std::vector<Diagnostic> warnings;  // Those that the edit adds.
};

// The file that defines the behavior, with the edit made and nothing else
// changed. InvalidArgument, with the compiler's words, if it would not load.
// Aborted if the consideration is no longer as it was seen.
absl::StatusOr<EditedFile> ApplyEdit(const ConsiderationEdit& edit,
                                     const Pack& pack, Workspace& workspace);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_CONSIDERATION_EDIT_H_
