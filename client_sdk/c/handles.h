// What the C ABI's handles hold, and the guard that each call goes through.
#ifndef WITS_CLIENT_SDK_C_HANDLES_H_
#define WITS_CLIENT_SDK_C_HANDLES_H_

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client_sdk/c/decisions.h"
#include "wits/client.h"
#include "wits/wits.h"

namespace wits::c {

struct Handle {
  wits_result Refuse(std::string_view why,
                     wits_result result = WITS_BAD_ARGUMENT) {
    error = why;
    return result;
  }

  std::string error;
};

enum class NameKind : uint8_t { kNone, kFact, kSymbol };

}  // namespace wits::c

// NOLINTBEGIN(readability-identifier-naming)
struct wits_pack : wits::c::Handle {
  wits::EmbeddedPack pack;
  std::string name;
  std::string version;
  std::string revision;
  wits::c::PointerList<wits_pack_message> messages;
  wits_pack_info info = {"", "", ""};
};

struct wits_client : wits::c::Handle {
  std::optional<wits::Client> client;    // Nothing if it failed to start.
  std::vector<wits::c::NameKind> names;  // By C handle: the C++ index plus one.

  // What was last lent to the game.
  wits::c::DecisionsView decisions;
  std::string checkpoint;
  wits::ConnectionInfo connection;
  wits_status status = {};
};
// NOLINTEND(readability-identifier-naming)

namespace wits::c {

// Short enough for a string to hold without allocating.
inline constexpr std::string_view kNoResources = "out of memory";

// A negative count, passed as a size_t, is not an array's.
template <typename T>
bool IsArray(const T* items, size_t count) {
  return count == 0 || (items != nullptr && count < PTRDIFF_MAX / sizeof(T));
}

wits_result CheckVersion(uint32_t abi_version, Handle& handle);

// Makes a handle, and has `fill` set it up.
template <typename T, typename Fill>
wits_result Create(uint32_t abi_version, T** handle, Fill fill) noexcept {
  if (handle == nullptr) return WITS_BAD_ARGUMENT;
  *handle = nullptr;
  try {
    *handle = new T;
    const wits_result version = CheckVersion(abi_version, **handle);
    return version == WITS_OK ? fill(**handle) : version;
  } catch (const std::exception&) {
    if (*handle != nullptr) (*handle)->error = kNoResources;
    return WITS_NO_RESOURCES;
  }
}

// Runs `call` on the C++ client, if there is one.
template <typename Call>
wits_result With(wits_client* handle, Call call) noexcept {
  if (handle == nullptr) return WITS_BAD_ARGUMENT;
  if (!handle->client) return WITS_CLOSED;
  try {
    return call(*handle->client);
  } catch (const std::exception&) {
    return handle->Refuse(kNoResources, WITS_NO_RESOURCES);
  }
}

}  // namespace wits::c

#endif  // WITS_CLIENT_SDK_C_HANDLES_H_
