#ifndef WITS_SERVER_ACCESS_SECRETS_H_
#define WITS_SERVER_ACCESS_SECRETS_H_

#include <memory>

#include "server/access/certificates.h"
#include "server/access/followed_secret.h"
#include "server/access/tokens.h"

namespace wits {

// What a server proves itself and checks its clients with. Each may be null.
// Copies share them.
struct Secrets {
  std::shared_ptr<FollowedSecret<KeyPair>> key_pair;
  std::shared_ptr<FollowedSecret<Authorities>> client_authorities;
  std::shared_ptr<FollowedSecret<Tokens>> tokens;
};

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_SECRETS_H_
