#ifndef WITS_CORE_PACK_RELOAD_H_
#define WITS_CORE_PACK_RELOAD_H_

#include "core/pack/pack.h"

namespace wits {

// Whether a file that said something in `before` is now gone or blank, as it
// may be for a moment while an editor or a checkout replaces it. `after` is
// from disk, and need not have loaded.
bool LosesAFile(const Pack& before, const LoadedPack& after);

}  // namespace wits

#endif  // WITS_CORE_PACK_RELOAD_H_
