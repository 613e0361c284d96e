// Reads the C ABI's options structs. A reader that returns nothing has left the
// reason in the handle.
#ifndef WITS_CLIENT_SDK_C_OPTIONS_H_
#define WITS_CLIENT_SDK_C_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <optional>

#include "client_sdk/c/handles.h"
#include "wits/client.h"
#include "wits/wits.h"

namespace wits::c {

std::optional<MatchOptions> Read(const wits_match_options* given,
                                 Handle& handle);
std::optional<EmbeddedOptions> Read(const wits_embedded_options* given,
                                    Handle& handle);
std::optional<RemoteOptions> Read(const wits_remote_options* given,
                                  Handle& handle);

template <typename Duration>
Duration Timeout(uint32_t milliseconds) {
  if (milliseconds == WITS_FOREVER) return Duration::max();
  return std::chrono::milliseconds(milliseconds);
}

}  // namespace wits::c

#endif  // WITS_CLIENT_SDK_C_OPTIONS_H_
