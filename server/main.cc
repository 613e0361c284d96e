// The command line of the `wits` program.
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/str_split.h"

#include "core/base/clock.h"
#include "core/base/text.h"
#include "server/commands/commands.h"

namespace wits {
namespace {

constexpr int kFaultInInput = 1;
constexpr int kWrongCall = 2;

constexpr const char* kPackHelp = "A pack's folder, or a lone response script";
constexpr const char* kOptionalPackHelp =
    "A pack's folder, or a lone response script; default: the built-in example";

[[noreturn]] void Refuse(const char* flag, const std::string& text,
                         const std::string& expected) {
  throw CLI::ValidationError(flag, Cat(Quoted(text), " is not ", expected));
}

// CLI11's own conversion wraps "-1" around and reads "010" as octal.
uint64_t ToWhole(const char* flag, const std::string& text, uint64_t least,
                 uint64_t most) {
  uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < least || number > most) {
    Refuse(flag, text, Cat("a whole number from ", least, " to ", most));
  }
  return number;
}

Address ToAddress(const char* flag, const std::string& text) {
  const std::optional<Address> address = Address::Parse(text);
  if (!address) Refuse(flag, text, "HOST:PORT, such as 127.0.0.1:50051");
  return *address;
}

CLI::Option* AddText(CLI::App& command, const char* flag, const char* type,
                     const std::function<void(const std::string&)>& take,
                     const std::string& help) {
  return command.add_option_function(flag, take, help)->type_name(type);
}

CLI::Option* AddPath(CLI::App& command, const char* flag,
                     std::optional<std::string>& path, const char* help) {
  const auto take = [flag, &path](const std::string& text) {
    if (text.empty()) Refuse(flag, text, "a path");
    path = text;
  };
  return AddText(command, flag, "PATH", take, help);
}

// The flag counts in `unit`s.
CLI::Option* AddLimit(CLI::App& command, const char* flag, size_t& limit,
                      uint64_t most, const char* help, size_t unit = 1) {
  const auto take = [=, &limit](const std::string& text) {
    limit = ToWhole(flag, text, 1, most) * unit;
  };
  return AddText(command, flag, "N", take, help)
      ->default_str(Cat(limit / unit));
}

void AddAddress(CLI::App& command, const char* flag, Address& address,
                const char* help) {
  const auto take = [flag, &address](const std::string& text) {
    address = ToAddress(flag, text);
  };
  AddText(command, flag, "HOST:PORT", take, help)
      ->default_str(address.ToString());
}

void AddTimeout(CLI::App& command, const char* flag,
                std::chrono::milliseconds& timeout, const char* help) {
  const auto take = [flag, &timeout](const std::string& text) {
    const Seconds seconds = ParseSeconds(text).value_or(0);
    if (seconds < 0.001 || seconds > 86'400) {
      Refuse(flag, text, "a time from 1ms to 86400s");
    }
    timeout = std::chrono::milliseconds(std::llround(seconds * 1000));
  };
  AddText(command, flag, "TIME", take, help)
      ->default_str(Cat(timeout.count() / 1000, "s"));
}

constexpr size_t kMegabyte = size_t{1} << 20;

void AddMessageLimit(CLI::App& command, size_t& bytes, const char* help) {
  AddLimit(command, "--max-message-mb", bytes, 2047, help, kMegabyte);
}

std::vector<CLI::Option*> AddSessionLimits(CLI::App& command, Limits& limits) {
  constexpr uint64_t kMost = 1'000'000'000;
  return {AddLimit(command, "--max-entities", limits.entities, kMost,
                   "Entities in a session"),
          AddLimit(command, "--max-keys", limits.keys, kMost,
                   "Distinct keys in a session that the pack does not know"),
          AddLimit(command, "--max-session-mb", limits.bytes, kMost,
                   "Memory of a session", kMegabyte),
          AddLimit(command, "--max-notices", limits.notices, kMost,
                   "Notices listed in one reply")};
}

CLI::App& AddServe(CLI::App& app, ServeOptions& options) {
  CLI::App& command = *app.add_subcommand("serve", "Serve a pack over gRPC");
  RpcOptions& rpc = options.rpc;
  AddPath(command, "PACK", options.pack, kOptionalPackHelp);
  AddAddress(command, "--listen", rpc.address, "For gRPC; port 0 picks one");
  AddAddress(command, "--admin", options.admin,
             "For /metrics, /healthz and /readyz");
  AddLimit(command, "--max-sessions", rpc.max_sessions, 1'000'000,
           "Sessions at one time");
  AddSessionLimits(command, rpc.limits);
  AddMessageLimit(command, rpc.max_message_bytes, "Size of one request");
  AddTimeout(command, "--hello-timeout", rpc.hello_timeout,
             "Wait for a stream's first message");
  AddTimeout(command, "--write-timeout", rpc.write_timeout,
             "Wait for a client to read a reply");
  return command;
}

CLI::App& AddCheck(CLI::App& app, CheckOptions& options) {
  CLI::App& command =
      *app.add_subcommand("check", "List a pack's errors and warnings");
  command.add_option("PACK", options.pack, kPackHelp)
      ->required()
      ->type_name("PATH");
  command.add_flag("--json", options.json, "Print one JSON object");
  return command;
}

CLI::App& AddMatch(CLI::App& app, MatchCommandOptions& options) {
  CLI::App& command = *app.add_subcommand(
      "match", R"(Print the best rules for each {"facts":{..}} line of input)");
  command.add_option("PACK", options.pack, kPackHelp)
      ->required()
      ->type_name("PATH");
  AddMessageLimit(command, options.max_line_bytes, "Size of one line");
  return command;
}

void AddRun(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand(
      "run", "Print the decisions for each tick of input, as JSON lines");
  CLI::Option* pack = AddPath(command, "PACK", options.pack, kOptionalPackHelp);
  const auto take_seed = [&options](const std::string& text) {
    options.seed = ToWhole("--seed", text, 0, UINT64_MAX);
  };
  AddText(command, "--seed", "N", take_seed, "Seed of a new session")
      ->default_str("0");
  AddPath(command, "--load", options.load,
          "Go on from this saved session, with its seed");
  AddPath(command, "--save", options.save, "Save the session here at the end");
  const auto take_servers = [&options](const std::string& text) {
    for (const auto part : absl::StrSplit(text, ',')) {
      options.remote.push_back(ToAddress("--remote", std::string(part)));
    }
  };
  CLI::Option* remote =
      AddText(command, "--remote", "HOST:PORT[,..]", take_servers,
              "Play on the first of these servers that answers");
  remote->excludes(pack);
  for (CLI::Option* limit : AddSessionLimits(command, options.limits)) {
    remote->excludes(limit);
  }
  AddMessageLimit(command, options.max_line_bytes, "Size of one line");
}

int Main(int argc, char** argv) {
  CLI::App app("Wits decides what NPCs say and do.", "wits");
  app.set_version_flag("--version", "wits " WITS_VERSION);
  app.require_subcommand(0, 1);
  ServeOptions serve;
  CheckOptions check;
  MatchCommandOptions match;
  RunOptions run;
  const CLI::App& serving = AddServe(app, serve);
  const CLI::App& checking = AddCheck(app, check);
  const CLI::App& matching = AddMatch(app, match);
  AddRun(app, run);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kWrongCall;
  }

  std::ios::sync_with_stdio(false);
  const absl::Status status = serving.parsed()    ? ServeCommand(serve)
                              : checking.parsed() ? CheckCommand(check)
                              : matching.parsed() ? MatchCommand(match)
                                                  : RunCommand(run);
  if (status.ok()) return 0;
  std::cerr << "wits: " << status.message() << '\n';
  return kFaultInInput;
}

}  // namespace
}  // namespace wits

int main(int argc, char** argv) { return wits::Main(argc, argv); }
