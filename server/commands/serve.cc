#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "server/commands/flags.h"
#include "server/commands/packs.h"
#include "server/commands/serve_access.h"
#include "server/log.h"
#include "server/metrics/admin_server.h"
#include "server/metrics/metrics.h"
#include "server/rpc/pack_sharing.h"
#include "server/rpc/rpc_server.h"
#include "server/sessions/session_host.h"
#include "server/studio/studio.h"

namespace wits {
namespace {

using std::chrono::milliseconds;

struct ServeOptions {
  PackPath pack;
  RpcOptions rpc;
  Address admin{"127.0.0.1", 8080};
  bool edit = false;
  std::vector<std::string> open;
  std::optional<std::string> record;
  RecordingLimits recording;
  milliseconds history_time{60'000};
  HistoryLimits history;
  ServeAccess access;
  milliseconds drain{20'000};
};

// Any pack answers the first; the second gets an order from the built-in one.
constexpr std::string_view kAnyTick = R"({"time":0})";
constexpr std::string_view kExampleTick =
    R"({"entities":[{"id":1,"archetype":"medic","group":"a"},)"
    R"({"id":2,"archetype":"thug","group":"a","facts":{"health":20}}]})";

// Threads inherit the mask, which leaves these signals to sigtimedwait.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Each connection is a file, and gRPC stops accepting for good when they run
// out.
void RaiseFileLimit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void KeepLittleFreeMemory() {
  // Left alone, glibc raises these to the largest buffer ever freed, and then
  // keeps a checkpoint's memory for each thread.
  mallopt(M_MMAP_THRESHOLD, 512 << 10);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
  // It would have eight for each core. As threads come and go, every one of
  // them grows to the most that any match has needed.
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()));
}

// `tick_to_try` is empty if a bare `wits run` would be refused.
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
  std::string banner = Cat("listening on ", rpc.ToString(),
                           "\nadmin on http://", admin.ToString(), "\n");
  if (!tick_to_try.empty()) {
    // The program may not be on the PATH.
    banner += Cat("try: echo '", tick_to_try, "' | ", program_invocation_name,
                  " run --remote ", rpc.ToString(), "\n");
  }
  // The reader may have stalled already.
  std::thread([banner] { std::cout << banner << std::flush; }).detach();
}

// Takes up replaced secrets, and sets readiness: no handshake succeeds with an
// expired certificate. Returns whether the server is ready now.
bool CheckSecrets(const Secrets& secrets, bool was_ready, Metrics& metrics,
                  AdminServer& admin) {
  const SecretsState state = RefreshSecrets(secrets);
  metrics.SecretsChecked(state);
  const char* const expired =
      state.certificate_seconds.value_or(1) <= 0 ? "--tls-cert"
      : state.client_ca_seconds.value_or(1) <= 0 ? "--tls-client-ca"
                                                 : nullptr;
  if (expired != nullptr && was_ready) {
    Log(Severity::kError, "not ready: a certificate has expired",
        {{"flag", expired}});
  }
  admin.SetReady(expired == nullptr);
  return expired == nullptr;
}

// Looks after the secrets and the heap until one of `signals` comes, and
// returns it.
int AwaitSignal(const sigset_t& signals, const Secrets& secrets,
                Metrics& metrics, AdminServer& admin) {
  constexpr timespec kRound{.tv_nsec = 500'000'000};
  constexpr uint64_t kRoundsBetweenTrims = 10;
  bool ready = true;
  for (uint64_t round = 1;; ++round) {
    const int received = sigtimedwait(&signals, nullptr, &kRound);
    if (received > 0) return received;
    ready = CheckSecrets(secrets, ready, metrics, admin);
    // Unasked, glibc gives back no free page that lies below one in use.
    if (round % kRoundsBetweenTrims == 0) malloc_trim(0);
  }
}

// Hands the sessions off after `notice`, the time that a balancer gets to see
// readiness fail. Without it they would be sent straight back.
void Drain(RpcServer& rpc, milliseconds notice, milliseconds limit,
           const sigset_t& signals) {
  constexpr milliseconds kStep{20};
  constexpr timespec kNoWait{};
  const auto now = std::chrono::steady_clock::now;
  const auto start = now();
  while (!rpc.AwaitNoSessions(now() + kStep)) {
    if (now() - start >= notice) rpc.HandOffSessions();
    if (now() - start >= limit ||
        sigtimedwait(&signals, nullptr, &kNoWait) > 0) {
      return Log(Severity::kWarning,
                 "the drain ran out of time, or was cut short");
    }
  }
}

// Ends the process after SIGTERM or SIGINT, so it returns only if it cannot
// start. Call it before any thread that takes signals is started.
absl::Status Serve(const ServeOptions& options) {
  RpcOptions rpc_options = options.rpc;
  const auto secrets = options.access.Open(options.rpc.address, options.admin);
  if (!secrets.ok()) return secrets.status();
  rpc_options.secrets = *secrets;
  const LoadedPack loaded = LoadPackAt(options.pack);
  if (auto status = RequirePack(loaded); !status.ok()) return status;

  const sigset_t stop_signals = BlockStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // Outlive whatever reads the logs.
  RaiseFileLimit();
  KeepLittleFreeMemory();
  absl::StatusOr<std::unique_ptr<RecordingFolder>> recordings = nullptr;
  if (options.record) {
    recordings = RecordingFolder::Open(*options.record, options.recording);
  }
  if (!recordings.ok()) return recordings.status();
  Metrics metrics(options.rpc.max_sessions);
  PackStore packs(options.pack, loaded, metrics);
  HistoryLimits history = options.history;
  history.seconds =
      std::chrono::duration<Seconds>(options.history_time).count();
  SessionHost host(packs, metrics, options.rpc.limits, history,
                   recordings->get());
  StudioOptions studio_options{.edit = options.edit, .address = options.admin};
  studio_options.accepts = options.access.AdminGuard(*secrets, options.admin);
  studio_options.keeps_history = history.seconds > 0;
  for (const std::string& path : options.open) {
    auto recording = FollowedRecording::Open(path);
    if (!recording.ok()) return recording.status();
    studio_options.recordings.push_back(*std::move(recording));
  }
  const auto studio = OpenStudio(host, studio_options);
  if (!studio.ok()) return WrongCall(std::string(studio.status().message()));
  auto rpc = RpcServer::Start(host, rpc_options);
  if (!rpc.ok()) return rpc.status();
  auto admin = AdminServer::Start(options.admin, metrics, *studio);
  if (!admin.ok()) return admin.status();
  CheckSecrets(*secrets, /*was_ready=*/true, metrics, **admin);
  const bool open = !secrets->key_pair && !secrets->tokens;
  Announce(loaded, (*rpc)->address(), (*admin)->address(),
           !open          ? ""
           : options.pack ? kAnyTick
                          : kExampleTick);

  const int received = AwaitSignal(stop_signals, *secrets, metrics, **admin);
  Log(Severity::kInfo, "stopping",
      {{"signal", received == SIGINT ? "SIGINT" : "SIGTERM"}});
  (*rpc)->StopAdmitting();
  (*admin)->SetReady(false);
  const milliseconds notice(received == SIGINT ? 0 : 1'000);
  Drain(**rpc, std::min(notice, options.drain / 2), options.drain,
        stop_signals);
  rpc->reset();
  Log(Severity::kInfo, "stopped");
  // What the studio is still working on is not waited for.
  std::quick_exit(EXIT_SUCCESS);
}

}  // namespace

Action DeclareServe(Flags& flags) {
  auto options = std::make_shared<ServeOptions>();
  RpcOptions& rpc = options->rpc;
  flags.OptionalPack(options->pack);
  flags.HostPort("--listen", rpc.address, "For gRPC; port 0 picks one");
  flags.HostPort("--admin", options->admin,
                 "For the studio, /metrics, /healthz and /readyz");
  flags.Switch("--edit", options->edit,
               "Let the studio change the pack's files");
  flags.Repeated(
      "--open", "RECORDING",
      [options](const std::string& path) -> std::optional<std::string> {
        if (path.empty()) return "the path of a recording";
        if (std::ranges::count(options->open, path) == 0)
          options->open.push_back(path);
        return std::nullopt;
      },
      "Show a recording in the studio, and follow it while it is written");
  options->access.Declare(flags);
  flags
      .Custom("--share-pack", "WHO",
              std::bind_front(ReadPackSharing, std::ref(rpc.share_pack)),
              "Games that get the pack's files, to record: local, all or none")
      .Default("local");
  flags.Limit("--max-sessions", rpc.max_sessions, 1'000'000,
              "Sessions at one time");
  flags.SessionLimits(rpc.limits);
  flags.MessageLimit(rpc.max_message_bytes, "Size of one request");
  flags.Duration("--hello-timeout", rpc.hello_timeout,
                 "Wait for a stream's first message");
  flags.Duration("--write-timeout", rpc.write_timeout,
                 "Wait for a client to read a reply");
  flags.Duration(
      "--checkpoint-seconds", rpc.checkpoint_interval,
      "Least time between a match's checkpoints; 0 sends none by the clock",
      /*least_ms=*/0);
  flags.Duration(
      "--max-stream-seconds", rpc.max_stream_age,
      "Hand a match off at this age, so new replicas get load; 0 never does",
      /*least_ms=*/0);
  flags.Duration("--drain-seconds", options->drain,
                 "Time to hand the matches off after SIGTERM", /*least_ms=*/0);
  flags.Duration("--history-seconds", options->history_time,
                 "How far the studio can rewind a match; 0 keeps no history",
                 /*least_ms=*/0);
  flags.Limit("--history-mb", options->history.bytes, 1'000'000,
              "Memory for the histories of all matches", kMegabyte);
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
