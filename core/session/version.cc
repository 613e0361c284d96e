#include "core/session/version.h"

namespace wits {

const char* EngineVersion() { return WITS_VERSION; }

}  // namespace wits
