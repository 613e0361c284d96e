#ifndef WITS_SERVER_STARTER_TEMPLATES_H_
#define WITS_SERVER_STARTER_TEMPLATES_H_

#include "core/pack/file_source.h"

namespace wits {

// The files under templates/, as they were when the program was built.
FileMap StarterTemplates();

}  // namespace wits

#endif  // WITS_SERVER_STARTER_TEMPLATES_H_
