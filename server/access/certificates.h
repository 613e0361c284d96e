// Reads certificates and keys, and refuses those with which no handshake could
// succeed. No error quotes what a file holds.
#ifndef WITS_SERVER_ACCESS_CERTIFICATES_H_
#define WITS_SERVER_ACCESS_CERTIFICATES_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace wits {

// The certificates that a peer's must come from.
struct Authorities {
  std::string pem;
  absl::Time expiry;  // Of the last to expire.
};

// At least one of them must be usable now.
absl::StatusOr<Authorities> ReadAuthorities(const std::string& path);

struct KeyPair {
  std::string certificate;  // PEM, with its chain.
  std::string key;          // PEM.
  absl::Time expiry;        // Of the first in the chain to expire.
};

enum class TlsSide : uint8_t { kClient, kServer };

// Also refuses a key that has a passphrase, or belongs to another certificate.
absl::StatusOr<KeyPair> ReadKeyPair(const std::string& certificate_path,
                                    const std::string& key_path, TlsSide side);

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_CERTIFICATES_H_
