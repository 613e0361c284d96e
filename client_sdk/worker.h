#ifndef WITS_CLIENT_SDK_WORKER_H_
#define WITS_CLIENT_SDK_WORKER_H_

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <variant>
#include <vector>

#include "client_sdk/backend.h"
#include "client_sdk/mailbox.h"
#include "client_sdk/tick_log.h"

namespace wits::sdk {

// A thread that opens a back end, packs ticks and makes its calls, so that the
// game waits for none of that.
class Worker {
 public:
  // The arguments must outlive it.
  Worker(const MatchOptions& match, Mailbox& mailbox, Backend& backend);

  // Waits for the call under way, and drops the rest.
  ~Worker();

  // Takes the contents of `log`, and leaves it empty.
  void PostTick(TickLog& log);
  void PostCheckpointRequest();

  // Waits until all that was posted is done, or the mailbox is closed. The
  // caller may then use the back end itself, until it posts again.
  void AwaitIdle();

 private:
  struct CheckpointRequest {};
  using Job = std::variant<TickLog, CheckpointRequest>;

  void Run(const MatchOptions& match, Backend& backend);
  std::optional<Job> AwaitJob();
  void Recycle(TickLog log);

  Mailbox& mailbox_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable rested_;
  std::deque<Job> jobs_;
  std::vector<TickLog> spare_logs_;
  bool working_ = true;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_WORKER_H_
