#ifndef WITS_SERVER_COMMANDS_COMMANDS_H_
#define WITS_SERVER_COMMANDS_COMMANDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

#include "core/facts/limits.h"
#include "server/address.h"
#include "server/rpc/options.h"

// The program's commands. Each prints its results to standard output, and
// leaves it to the caller to print the error that it returns.
namespace wits {

// A pack's path, or nothing for the built-in example.
using PackPath = std::optional<std::string>;

struct ServeOptions {
  PackPath pack;
  RpcOptions rpc;
  Address admin{"127.0.0.1", 8080};
};

// Ends the process after SIGTERM or SIGINT, so it returns only if it cannot
// start. Call it before any thread is started.
absl::Status ServeCommand(const ServeOptions& options);

struct CheckOptions {
  std::string pack;
  bool json = false;
};

absl::Status CheckCommand(const CheckOptions& options);

struct MatchCommandOptions {
  std::string pack;
  size_t max_line_bytes = kDefaultMessageBytes;
};

absl::Status MatchCommand(const MatchCommandOptions& options);

struct RunOptions {
  PackPath pack;
  std::vector<Address> remote;  // The first that answers is used.
  uint64_t seed = 0;
  std::optional<std::string> load;
  std::optional<std::string> save;
  Limits limits;
  size_t max_line_bytes = kDefaultMessageBytes;
};

absl::Status RunCommand(const RunOptions& options);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_COMMANDS_H_
