#include "server/access/tokens.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "core/base/text.h"
#include "server/access/secret_files.h"

namespace wits {

absl::StatusOr<Tokens> Tokens::Read(const std::string& path) {
  const absl::StatusOr<std::vector<std::string>> lines = ReadTokenFile(path);
  if (!lines.ok()) return lines.status();
  Tokens tokens;
  for (const std::string& token : *lines) {
    tokens.digests_.push_back(DigestOf(token));
  }
  return tokens;
}

bool Tokens::Accepts(std::string_view authorization) const {
  constexpr std::string_view kScheme = "Bearer ";
  if (!StartsWithIgnoringCase(authorization, kScheme)) return false;
  // Digests have one length, so a token's own stays secret too.
  const Digest given = DigestOf(Trim(authorization.substr(kScheme.size())));
  bool known = false;
  for (const Digest& digest : digests_) {
    known |= CRYPTO_memcmp(given.data(), digest.data(), digest.size()) == 0;
  }
  return known;
}

Tokens::Digest Tokens::DigestOf(std::string_view token) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         digest.data());
  return digest;
}

}  // namespace wits
