#ifndef WITS_SERVER_COMMANDS_SERVE_ACCESS_H_
#define WITS_SERVER_COMMANDS_SERVE_ACCESS_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "server/access/secrets.h"
#include "server/address.h"
#include "server/commands/flags.h"
#include "server/metrics/metrics.h"

namespace wits {

// The flags of `wits serve` that say who may use it.
class ServeAccess {
 public:
  void Declare(Flags& flags);

  // Reads the files. Refuses to leave either port open beyond this machine
  // unasked.
  absl::StatusOr<Secrets> Open(const Address& rpc, const Address& admin) const;

  // Judges the Authorization header for the guarded routes at `admin`. Empty if
  // they need none.
  std::function<bool(std::string_view)> AdminGuard(const Secrets& secrets,
                                                   const Address& admin) const;

 private:
  absl::StatusOr<Secrets> ReadFiles() const;

  std::optional<std::string> certificate_;
  std::optional<std::string> key_;
  std::optional<std::string> client_ca_;
  std::optional<std::string> token_file_;
  bool allow_unauthenticated_ = false;
};

// Takes up the secrets whose files were replaced, and says how they all stand.
SecretsState RefreshSecrets(const Secrets& secrets);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_SERVE_ACCESS_H_
