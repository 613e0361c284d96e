#ifndef WITS_CORE_SESSION_VERSION_H_
#define WITS_CORE_SESSION_VERSION_H_

namespace wits {

// This release's, such as "0.2.0". Another may decide otherwise.
const char* EngineVersion();

}  // namespace wits

#endif  // WITS_CORE_SESSION_VERSION_H_
