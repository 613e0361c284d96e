#ifndef WITS_SERVER_STUDIO_PAGE_FILES_H_
#define WITS_SERVER_STUDIO_PAGE_FILES_H_

#include "core/pack/file_source.h"

namespace wits {

// The bundled page, as it was when the program was built.
FileMap StudioPageFiles();

}  // namespace wits

#endif  // WITS_SERVER_STUDIO_PAGE_FILES_H_
