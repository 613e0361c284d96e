#ifndef WITS_LOADTEST_OWN_SERVER_H_
#define WITS_LOADTEST_OWN_SERVER_H_

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "loadtest/plan.h"

namespace wits::loadtest {

struct Usage {
  double cpu_seconds = 0;
  double resident_bytes = 0;
};

// A `wits serve` with the built-in pack, on free loopback ports. It ends with
// this object or this process, whichever goes first.
class OwnServer {
 public:
  // Runs the `wits` beside this program, with limits that admit `plan`, and
  // waits until it listens. Call this before starting any thread.
  static absl::StatusOr<std::unique_ptr<OwnServer>> Start(const Plan& plan);
  // The same for another program that says where it listens as `wits` does.
  static absl::StatusOr<std::unique_ptr<OwnServer>> Run(
      std::vector<std::string> command);

  OwnServer(pid_t pid, int output) : pid_(pid), output_(output) {}
  OwnServer(const OwnServer&) = delete;
  OwnServer& operator=(const OwnServer&) = delete;
  ~OwnServer();

  const std::string& address() const { return address_; }

  // Returns nothing once the server has died.
  std::optional<Usage> Measure() const;

 private:
  absl::Status AwaitAddress();

  const pid_t pid_;
  const int output_;  // The reading end of its standard output.
  std::string address_;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_OWN_SERVER_H_
