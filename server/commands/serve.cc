#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/log.h"
#include "server/metrics/admin_server.h"
#include "server/metrics/metrics.h"
#include "server/rpc/rpc_server.h"
#include "server/sessions/session_host.h"

namespace wits {
namespace {

struct ServeOptions {
  PackPath pack;
  RpcOptions rpc;
  Address admin{"127.0.0.1", 8080};
  std::optional<std::string> record;
  RecordingLimits recording;
};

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

// Ends the process after SIGTERM or SIGINT, so it returns only if it cannot
// start. Call it before any thread is started.
absl::Status Serve(const ServeOptions& options) {
  const LoadedPack loaded = LoadPackAt(options.pack);
  if (auto status = RequirePack(loaded); !status.ok()) return status;

  const sigset_t stop_signals = BlockStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // Outlive whatever reads the logs.
  absl::StatusOr<std::unique_ptr<RecordingFolder>> recordings = nullptr;
  if (options.record) {
    recordings = RecordingFolder::Open(*options.record, options.recording);
  }
  if (!recordings.ok()) return recordings.status();
  Metrics metrics(options.rpc.max_sessions);
  PackStore packs(options.pack, loaded, metrics);
  SessionHost host(packs, metrics, options.rpc.limits, recordings->get());
  auto rpc = RpcServer::Start(host, options.rpc);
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

}  // namespace

Action DeclareServe(Flags& flags) {
  auto options = std::make_shared<ServeOptions>();
  RpcOptions& rpc = options->rpc;
  flags.OptionalPack(options->pack);
  flags.HostPort("--listen", rpc.address, "For gRPC; port 0 picks one");
  flags.HostPort("--admin", options->admin,
                 "For /metrics, /healthz and /readyz");
  flags.Limit("--max-sessions", rpc.max_sessions, 1'000'000,
              "Sessions at one time");
  flags.SessionLimits(rpc.limits);
  flags.MessageLimit(rpc.max_message_bytes, "Size of one request");
  flags.Timeout("--hello-timeout", rpc.hello_timeout,
                "Wait for a stream's first message");
  flags.Timeout("--write-timeout", rpc.write_timeout,
                "Wait for a client to read a reply");
  flags.Path("--record", options->record,
             "Write each session to a file in this folder, for `wits replay`");
  flags.Limit("--record-file-mb", options->recording.file_bytes, 1'000'000,
              "Size of one recording", kMegabyte);
  flags.Limit("--record-folder-mb", options->recording.folder_bytes,
              1'000'000'000, "Size of all the recordings in the folder",
              kMegabyte);
  return [options] { return Serve(*options); };
}

}  // namespace wits
