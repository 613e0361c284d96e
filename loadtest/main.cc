#include <unistd.h>

#include <iostream>
#include <memory>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/synchronization/mutex.h"

#include "core/base/text.h"
#include "loadtest/own_server.h"
#include "loadtest/run.h"
#include "loadtest/summary.h"
#include "server/access/connection_flags.h"

namespace wits::loadtest {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongCall = 2;

// The simulation takes some hundreds of bytes an NPC, and the server more.
constexpr size_t kMaxNpcs = 2'000'000;

// Unlike CLI::Range, refuses NaN.
CLI::Validator Within(double low, double high) {
  const std::string range = Cat("from ", low, " to ", high);
  return {[=](const std::string& text) {
            const std::optional<double> number = ParseNumber(text);
            return number && *number >= low && *number <= high
                       ? ""
                       : Cat(Quoted(text), " is not a number ", range);
          },
          ""};
}

void AddOptions(CLI::App& app, Plan& plan) {
  app.add_option("--target", plan.target,
                 "Servers with the riot pack; default: start one")
      ->type_name("HOST:PORT[,..]")
      ->check([](const std::string& text) {
        return text.find(':') == std::string::npos
                   ? Cat(Quoted(text), " is not HOST:PORT")
                   : "";
      });
  app.option_defaults()->always_capture_default();
  app.add_option("--sessions", plan.sessions, "Matches at once")
      ->check(Within(1, 1024));
  app.add_option("--npcs", plan.npcs, "NPCs in each match")
      ->check(Within(1, kMaxNpcs));
  app.add_option("--hz", plan.hz, "Ticks a second in each match")
      ->check(Within(0.1, 10'000));
  app.add_option("--seconds", plan.seconds, "How long to play")
      ->check(Within(0.001, 86'400));
  app.add_option("--seed", plan.seed, "Seeds the matches")
      ->check(Within(0, 1e18));
  app.add_option("--timeout", plan.timeout,
                 "Seconds to wait for a connection or an answer")
      ->check(Within(0.001, 3'600));
  app.callback([&plan] {
    if (plan.sessions * plan.npcs <= kMaxNpcs) return;
    throw CLI::ValidationError(Cat("--sessions times --npcs is above ",
                                   kMaxNpcs, "; use several machines"));
  });
}

void AddOptions(CLI::App& app, ConnectionFlags& connection) {
  app.add_flag("--tls", connection.tls, kTlsSwitchHelp)->needs("--target");
  for (const auto& [name, type, value, help] : kConnectionFlags) {
    app.add_option(name, connection.*value, help)
        ->type_name(type)
        ->needs("--target");
  }
}

int Play(Plan plan, bool json) {
  // Debian's Abseil would check the order of gRPC's locks at every use.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  std::unique_ptr<OwnServer> server;
  if (plan.target.empty()) {
    auto started = OwnServer::Start(plan);
    if (!started.ok()) {
      std::cerr << "error: " << started.status().message() << "\n";
      return kFailed;
    }
    server = *std::move(started);
    plan.target = server->address();
  }

  constexpr const char* kClearLine = "\r\x1B[K";
  const bool live = isatty(STDERR_FILENO) == 1;
  const Result result = Run(plan, server.get(), [&](const Result& so_far) {
    if (live) std::cerr << kClearLine + ProgressLine(plan, so_far);
  });
  std::cerr << (live ? kClearLine : "") << Complaints(result);
  std::cout << (json ? JsonSummary(plan, result) : TextSummary(plan, result));
  return result.totals.errors == 0 && std::cout.flush() ? 0 : kFailed;
}

int Main(int argc, char** argv) {
  CLI::App app("Plays simulated matches against a Wits server, and times them.",
               "wits-loadtest");
  Plan plan;
  AddOptions(app, plan);
  ConnectionFlags connection;
  AddOptions(app, connection);
  bool json = false;
  app.add_flag("--json", json, "Print the summary as one JSON object");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  if (const absl::Status read = connection.ReadInto(plan.remote); !read.ok()) {
    std::cerr << "error: " << read.message() << "\n";
    return kFailed;
  }
  return Play(plan, json);
}

}  // namespace
}  // namespace wits::loadtest

int main(int argc, char** argv) { return wits::loadtest::Main(argc, argv); }
