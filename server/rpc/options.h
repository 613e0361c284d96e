#ifndef WITS_SERVER_RPC_OPTIONS_H_
#define WITS_SERVER_RPC_OPTIONS_H_

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "core/facts/limits.h"
#include "server/access/secrets.h"
#include "server/address.h"

namespace wits {

// Room for a by-name snapshot of some 40,000 NPCs, or a large checkpoint.
inline constexpr size_t kDefaultMessageBytes = size_t{32} << 20;

// Which clients are given the pack's files when they ask, to record a match.
enum class PackSharing : uint8_t {
  // Those who could read them in the studio anyway: the server listens on
  // loopback, asks for no credentials, and no proxy has marked the call.
  kLocal,
  kAll,
  kNone,
};

struct RpcOptions {
  Address address{"127.0.0.1", 50051};
  Secrets secrets;
  PackSharing share_pack = PackSharing::kLocal;

  Limits limits;  // For each session.
  size_t max_sessions = 256;
  size_t max_message_bytes = kDefaultMessageBytes;

  // These end the call of a client that never speaks, or never reads.
  std::chrono::milliseconds hello_timeout{5'000};
  std::chrono::milliseconds write_timeout{10'000};

  // For resumable streams; zero turns either off. The least time between two
  // checkpoints, and the age at which a stream is handed off.
  std::chrono::milliseconds checkpoint_interval{500};
  std::chrono::milliseconds max_stream_age{0};
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_OPTIONS_H_
