#ifndef WITS_SERVER_COMMANDS_SERVE_ACCESS_H_
#define WITS_SERVER_COMMANDS_SERVE_ACCESS_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"

#include "server/access/tokens.h"
#include "server/address.h"
#include "server/commands/flags.h"
#include "server/rpc/options.h"

namespace wits {

// The flags of `wits serve` that say who may use it.
class ServeAccess {
 public:
  void Declare(Flags& flags);

  // Reads the files into `rpc`, and returns who may use the guarded routes at
  // `admin`. Refuses to leave either port open beyond this machine unasked.
  absl::StatusOr<Tokens> Apply(RpcOptions& rpc, const Address& admin) const;

 private:
  absl::Status ReadFiles(RpcOptions& rpc) const;

  std::optional<std::string> certificate_;
  std::optional<std::string> key_;
  std::optional<std::string> client_ca_;
  std::optional<std::string> token_file_;
  bool allow_unauthenticated_ = false;
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_SERVE_ACCESS_H_
