#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "server/commands/commands.h"
#include "server/commands/packs.h"
#include "server/log.h"
#include "server/metrics/admin_server.h"
#include "server/metrics/metrics.h"
#include "server/rpc/rpc_server.h"

namespace wits {
namespace {

// Any pack answers the first; the second gets an order from the built-in one.
constexpr std::string_view kAnyTick = R"({"time":0})";
constexpr std::string_view kExampleTick =
    R"({"entities":[{"id":1,"archetype":"medic","group":"a"},)"
    R"({"id":2,"archetype":"thug","group":"a","facts":{"health":20}}]})";

// Threads inherit the mask, which leaves these signals to sigwait.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void Announce(const LoadedPack& loaded, const Address& rpc,
              const Address& admin, std::string_view tick_to_try) {
  if (const size_t warnings = CountDiagnostics(loaded, Level::kWarning)) {
    Log(Severity::kWarning, "the pack has warnings; see `wits check`",
        {{"warnings", warnings}});
  }
  Log(Severity::kInfo, "serving",
      {{"pack", loaded.pack->name()},
       {"revision", loaded.pack->revision()},
       {"listen", rpc.ToString()},
       {"admin", admin.ToString()}});
  // The program may not be on the PATH.
  std::cout << "listening on " << rpc.ToString() << "\nadmin on http://"
            << admin.ToString() << "\ntry: echo '" << tick_to_try << "' | "
            << program_invocation_name << " run --remote " << rpc.ToString()
            << std::endl;
}

}  // namespace

absl::Status ServeCommand(const ServeOptions& options) {
  const LoadedPack loaded = LoadPackAt(options.pack);
  if (auto status = RequirePack(loaded); !status.ok()) return status;

  const sigset_t stop_signals = BlockStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // Outlive whatever reads the logs.
  Metrics metrics(*loaded.pack);
  auto rpc = RpcServer::Start(loaded.pack, options.rpc, metrics);
  if (!rpc.ok()) return rpc.status();
  auto admin = AdminServer::Start(options.admin, metrics);
  if (!admin.ok()) return admin.status();
  (*admin)->SetReady(true);
  Announce(loaded, (*rpc)->address(), (*admin)->address(),
           options.pack ? kAnyTick : kExampleTick);

  int received = 0;
  sigwait(&stop_signals, &received);
  Log(Severity::kInfo, "stopping",
      {{"signal", received == SIGINT ? "SIGINT" : "SIGTERM"}});
  (*admin)->SetReady(false);
  rpc->reset();
  Log(Severity::kInfo, "stopped");
  // Stopping the HTTP library takes up to two seconds, and saves nothing.
  std::quick_exit(EXIT_SUCCESS);
}

}  // namespace wits
