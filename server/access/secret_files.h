// Reads tokens, keys and certificates. No error quotes what a file holds.
#ifndef WITS_SERVER_ACCESS_SECRET_FILES_H_
#define WITS_SERVER_ACCESS_SECRET_FILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace wits {

// One token on a line, and at least one. Blank lines are skipped.
absl::StatusOr<std::vector<std::string>> ReadTokenFile(const std::string& path);

// PEM text that holds at least one certificate.
absl::StatusOr<std::string> ReadCertificates(const std::string& path);

// Both are PEM text.
struct KeyPair {
  std::string certificate;
  std::string key;
};

// Refuses a key that has a passphrase, or belongs to another certificate.
absl::StatusOr<KeyPair> ReadKeyPair(const std::string& certificate_path,
                                    const std::string& key_path);

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_SECRET_FILES_H_
