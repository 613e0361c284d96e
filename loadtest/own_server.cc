#include "loadtest/own_server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/facts/limits.h"

namespace wits::loadtest {
namespace {

constexpr int kStartTimeoutMs = 30'000;

std::vector<std::string> ServeCommand(const Plan& plan) {
  // Props and corpses are entities too. Groups count against the same limit,
  // and a match forms new ones for as long as it runs.
  const auto room = static_cast<size_t>(static_cast<double>(plan.npcs) *
                                        (2 + plan.seconds / 200));
  const Limits usual;
  return {"wits",
          "serve",
          "--listen=127.0.0.1:0",
          "--admin=127.0.0.1:0",
          "--max-message-mb=1024",
          Cat("--max-sessions=", plan.sessions),
          Cat("--max-entities=", std::max(usual.entities, room)),
          Cat("--max-session-mb=", std::max(usual.bytes >> 20, room >> 8))};
}

// Runs in the child.
[[noreturn]] void Become(std::vector<std::string> command, int output,
                         pid_t parent) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Its log would break up the progress line.
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
      dup2(nowhere, STDERR_FILENO) >= 0) {
    execv(argv[0], argv.data());
  }
  _exit(127);
}

}  // namespace

absl::StatusOr<std::unique_ptr<OwnServer>> OwnServer::Start(const Plan& plan) {
  return Run(ServeCommand(plan));
}

absl::StatusOr<std::unique_ptr<OwnServer>> OwnServer::Run(
    std::vector<std::string> command) {
  std::error_code ignored;
  const std::string name = command[0];
  command[0] = std::filesystem::read_symlink("/proc/self/exe", ignored)
                   .replace_filename(name);
  if (access(command[0].c_str(), X_OK) != 0) {
    return absl::NotFoundError(Cat("cannot run ", command[0], "; put `", name,
                                   "` there, or give --target"));
  }
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    return absl::ErrnoToStatus(errno, "cannot make a pipe for the server");
  }
  const pid_t parent = getpid();
  const pid_t pid = fork();
  if (pid == 0) Become(std::move(command), ends[1], parent);
  close(ends[1]);
  if (pid < 0) {
    close(ends[0]);
    return absl::ErrnoToStatus(errno, "cannot start the server");
  }
  auto server = std::make_unique<OwnServer>(pid, ends[0]);
  if (auto status = server->AwaitAddress(); !status.ok()) return status;
  return server;
}

// It holds nothing that a gentler end would save, and may have stalled.
OwnServer::~OwnServer() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  close(output_);
}

absl::Status OwnServer::AwaitAddress() {
  constexpr std::string_view kPrefix = "listening on ";
  pollfd readable = {.fd = output_, .events = POLLIN};
  std::string line;
  char next = 0;
  while (poll(&readable, 1, kStartTimeoutMs) == 1 &&
         read(output_, &next, 1) == 1) {
    if (next != '\n') {
      line += next;
    } else if (line.starts_with(kPrefix)) {
      address_ = line.substr(kPrefix.size());
      return absl::OkStatus();
    } else {
      line.clear();
    }
  }
  return absl::UnavailableError(
      "`wits serve` did not start; run it alone to see why");
}

std::optional<Usage> OwnServer::Measure() const {
  clockid_t clock = 0;
  timespec cpu = {};
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream(Cat("/proc/", pid_, "/statm")) >> total_pages >> resident_pages;
  if (resident_pages == 0 || clock_getcpuclockid(pid_, &clock) != 0 ||
      clock_gettime(clock, &cpu) != 0) {
    return std::nullopt;
  }
  return Usage{.cpu_seconds = static_cast<double>(cpu.tv_sec) +
                              static_cast<double>(cpu.tv_nsec) / 1e9,
               .resident_bytes = resident_pages * getpagesize()};
}

}  // namespace wits::loadtest
