#include "server/log.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "nlohmann/json.hpp"

namespace wits {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMostWaitingBytes = size_t{1} << 20;

// While the writer keeps up, a caller waits for its line, so that a crash loses
// none. A writer that has had no rest for this long is not waited for.
constexpr std::chrono::milliseconds kBehindAfter{50};
constexpr std::chrono::milliseconds kWaitAtExit{500};

std::string LineOf(Severity severity, std::string_view message,
                   std::initializer_list<LogField> fields) {
  using Json = nlohmann::ordered_json;
  constexpr std::array kLevels{"info", "warning", "error"};
  Json entry = {{"time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(),
                                          absl::UTCTimeZone())},
                {"level", kLevels[static_cast<size_t>(severity)]},
                {"message", message}};
  for (const LogField& field : fields) {
    entry[std::string(field.name)] =
        std::visit([](auto value) { return Json(value); }, field.value);
  }
  return entry.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool WriteLine(std::string_view line) {
  while (!line.empty()) {
    const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
    if (written >= 0) {
      line.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::atomic<uint64_t> dropped_lines = 0;

// Writes lines in order, on a thread of its own.
class Writer {
 public:
  // Never destroyed, as gRPC's threads may log while the program exits.
  static Writer& Get() {
    static auto* const writer = new Writer;
    return *writer;
  }

  void Add(std::string line) {
    std::unique_lock lock(mutex_);
    if (waiting_bytes_ + line.size() > kMostWaitingBytes) {
      ++dropped_lines;
      return;
    }
    if (done_ == added_) busy_since_ = Clock::now();
    waiting_bytes_ += line.size();
    waiting_.push_back(std::move(line));
    const uint64_t number = ++added_;
    has_lines_.notify_one();
    progress_.wait_until(lock, busy_since_ + kBehindAfter,
                         [&] { return done_ >= number; });
  }

 private:
  Writer() {
    // The thread inherits a mask that leaves every signal to the others.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread([this] { Run(); }).detach();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    std::atexit(Flush);
    std::at_quick_exit(Flush);
  }

  static void Flush() {
    Writer& self = Get();
    std::unique_lock lock(self.mutex_);
    self.progress_.wait_for(lock, kWaitAtExit,
                            [&] { return self.done_ == self.added_; });
  }

  [[noreturn]] void Run() {
    std::unique_lock lock(mutex_);
    while (true) {
      has_lines_.wait(lock, [&] { return !waiting_.empty(); });
      const std::string line = std::move(waiting_.front());
      waiting_.pop_front();
      waiting_bytes_ -= line.size();
      lock.unlock();
      const bool written = WriteLine(line);
      if (!written) ++dropped_lines;
      lock.lock();
      if (written && waiting_.empty()) {
        lock.unlock();
        ReportDrops();
        lock.lock();
      }
      ++done_;
      progress_.notify_all();
    }
  }

  void ReportDrops() {
    const uint64_t lines = dropped_lines - reported_drops_;
    if (lines > 0 && WriteLine(LineOf(Severity::kWarning, "log lines dropped",
                                      {{"lines", lines}}))) {
      reported_drops_ += lines;
    }
  }

  std::mutex mutex_;
  std::condition_variable has_lines_;
  std::condition_variable progress_;
  std::deque<std::string> waiting_;
  size_t waiting_bytes_ = 0;
  uint64_t added_ = 0;
  uint64_t done_ = 0;
  Clock::time_point busy_since_;
  uint64_t reported_drops_ = 0;  // The thread's own.
};

}  // namespace

void Log(Severity severity, std::string_view message,
         std::initializer_list<LogField> fields) {
  Writer::Get().Add(LineOf(severity, message, fields));
}

uint64_t DroppedLogLines() { return dropped_lines; }

}  // namespace wits
