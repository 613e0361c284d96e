#ifndef WITS_CORE_LINT_GROUPING_H_
#define WITS_CORE_LINT_GROUPING_H_

#include <vector>

#include "core/base/diagnostics.h"

namespace wits {

// A diagnostic that may stand for others. Its message then says so.
struct FoldedDiagnostic {
  Diagnostic diagnostic;
  std::vector<Diagnostic> repeats;
};

// Folds warnings for a reader, and loses none. Those that say the same of one
// name become one. So do many of one kind in one file, unless they suggest a
// name. Errors are never folded.
std::vector<FoldedDiagnostic> GroupRepeats(const Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_LINT_GROUPING_H_
