#ifndef WITS_SERVER_ACCESS_TOKENS_H_
#define WITS_SERVER_ACCESS_TOKENS_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wits {

// Who may use a server. Immutable, and holds only digests of the secrets.
class Tokens {
 public:
  // Accepts each token of a file that has one on a line. No error quotes it.
  static absl::StatusOr<Tokens> Read(const std::string& path);

  // `authorization` is the header's value, "Bearer TOKEN", or empty if there is
  // none. The time taken tells nothing about the right tokens.
  bool Accepts(std::string_view authorization) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  static Digest DigestOf(std::string_view token);

  std::vector<Digest> digests_;
};

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_TOKENS_H_
