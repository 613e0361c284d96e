#ifndef WITS_SERVER_BUILT_IN_PACK_H_
#define WITS_SERVER_BUILT_IN_PACK_H_

#include "core/pack/file_source.h"

namespace wits {

// examples/riot, as it was when the program was built.
FileMap BuiltInPackFiles();

}  // namespace wits

#endif  // WITS_SERVER_BUILT_IN_PACK_H_
