#ifndef WITS_CLIENT_SDK_PROCESS_ID_H_
#define WITS_CLIENT_SDK_PROCESS_ID_H_

#if defined(_WIN32)
#include <process.h>
#else
#include <unistd.h>
#endif

namespace wits::sdk {

inline int ProcessId() {
#if defined(_WIN32)
  return _getpid();
#else
  return getpid();
#endif
}

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_PROCESS_ID_H_
