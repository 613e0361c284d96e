#ifndef WITS_SERVER_COMMANDS_FLAGS_H_
#define WITS_SERVER_COMMANDS_FLAGS_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"

#include "core/facts/limits.h"
#include "server/address.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace wits {

// One declared flag.
class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}

  Flag Required();
  Flag Default(const std::string& shown);
  Flag Excludes(Flag other);
  Flag Needs(Flag other);

 private:
  CLI::Option* option_;
};

// Declares what one command takes. A name without dashes, such as "PACK", is
// positional. Each variable must outlive the parsing, and holds its default.
class Flags {
 public:
  // Returns what was expected instead of the text, or nothing if it took it.
  using Taker = std::function<std::optional<std::string>(const std::string&)>;

  explicit Flags(CLI::App& command) : command_(command) {}

  Flag Custom(const char* name, const char* type, Taker take, const char* help);
  // One that may be given many times. `take` gets each in turn.
  Flag Repeated(const char* name, const char* type, Taker take,
                const char* help);
  Flag Switch(const char* name, bool& on, const char* help);
  Flag Text(const char* name, const char* type, std::string& text,
            const char* help);
  Flag Path(const char* name, std::optional<std::string>& path,
            const char* help);
  Flag Whole(const char* name, uint64_t& number, const char* help,
             uint64_t least = 0, uint64_t most = UINT64_MAX);
  // At least 1. The flag counts in `unit`s.
  Flag Limit(const char* name, size_t& limit, uint64_t most, const char* help,
             size_t unit = 1);
  Flag Duration(const char* name, std::chrono::milliseconds& time,
                const char* help, int64_t least_ms = 1);
  Flag HostPort(const char* name, Address& address, const char* help);
  // With commas between. Kept as written, since a certificate is for the name.
  Flag HostPorts(const char* name, std::string& addresses, const char* help);

  // Those that several commands share.
  Flag Pack(std::optional<std::string>& path);
  Flag OptionalPack(std::optional<std::string>& path);
  Flag Language(std::string& tag, const char* help);
  Flag MessageLimit(size_t& bytes, const char* help);
  std::vector<Flag> SessionLimits(Limits& limits);

 private:
  CLI::App& command_;
};

inline constexpr size_t kMegabyte = size_t{1} << 20;

// A command's work, once its flags are read. It prints results to standard
// output, and leaves it to the caller to flush them and to print its error.
using Action = std::function<absl::Status()>;

// The error for flags that make no sense together. It exits with 2, not 1.
absl::Status WrongCall(const std::string& message);

struct Command {
  const char* name;
  const char* summary;
  Action (*declare)(Flags& flags);
};

// Runs the command that the arguments name, and returns the exit code.
int RunCommandLine(std::span<const Command> commands, const char* version,
                   int argc, char** argv);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_FLAGS_H_
