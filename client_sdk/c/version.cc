#include "client_sdk/c/handles.h"
#include "core/base/text.h"
#include "wits/wits.h"

uint32_t wits_abi_version(void) { return WITS_ABI_VERSION; }

const char* wits_version(void) { return WITS_VERSION; }

wits_result wits::c::CheckVersion(uint32_t abi_version, Handle& handle) {
  if (abi_version >= 1 && abi_version <= WITS_ABI_VERSION) return WITS_OK;
  return handle.Refuse(Cat("the caller was built for WITS_ABI_VERSION ",
                           abi_version, ", and this library (Wits ",
                           WITS_VERSION, ") has 1 to ", WITS_ABI_VERSION),
                       WITS_BAD_VERSION);
}
