#ifndef WITS_CLIENT_SDK_REMOTE_DIALER_H_
#define WITS_CLIENT_SDK_REMOTE_DIALER_H_

#include <chrono>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "client_sdk/mailbox.h"
#include "client_sdk/remote/directory.h"
#include "client_sdk/remote/redialer.h"

namespace wits::sdk {

// Chooses the replica for each stream of a match. It looks the address up
// before each, and tries every replica there before the redialer moves on.
class Dialer {
 public:
  // `directory` must outlive it. A lookup is given up after `patience`.
  Dialer(Redialer redialer, Directory& directory,
         std::chrono::milliseconds patience);

  // The gRPC target to try, or why the address has none; either is to be
  // followed by Ended. With nothing, ask again at due().
  std::optional<absl::StatusOr<std::string>> Next(Instant now);
  Instant due() const { return due_; }

  // An error is the reason to close the match.
  absl::Status Ended(StreamOutcome outcome, Instant now);

  const Redialer& redialer() const { return redialer_; }

 private:
  std::string Choose(const std::vector<std::string>& replicas,
                     Directory::Entry& entry);

  Redialer redialer_;
  Directory& directory_;
  const std::chrono::milliseconds patience_;
  std::map<std::string, std::shared_ptr<Directory::Entry>> entries_;
  Instant due_;

  std::shared_future<Replicas> lookup_;  // Valid while it is awaited.
  Instant asked_;
  std::string chosen_;

  // Of the present pass over one address's replicas.
  std::set<std::string> tried_;
  bool has_untried_ = false;
  std::optional<StreamOutcome> refusal_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_DIALER_H_
