#ifndef WITS_CLIENT_SDK_REMOTE_DIRECTORY_H_
#define WITS_CLIENT_SDK_REMOTE_DIRECTORY_H_

#include <cstddef>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace wits::sdk {

// The replicas that an address stands for, as sorted gRPC targets. Never empty.
using Replicas = absl::StatusOr<std::vector<std::string>>;

// Finds replicas for all the matches of a process. For one thread at a time.
class Directory {
 public:
  // What the matches that use one address share.
  class Entry {
   public:
    explicit Entry(std::string address);

    // Starts a lookup, or joins the one under way. A name's takes a thread
    // while it lasts, as the system's resolver blocks.
    std::shared_future<Replicas> LookUp();

    // Counts up from a random start, so that matches spread over the replicas.
    size_t TakeTurn() { return turn_++; }

   private:
    const std::string address_;
    std::shared_future<Replicas> lookup_;
    size_t turn_;
  };

  // `address` is HOST:PORT. The entry lasts while anyone holds it.
  std::shared_ptr<Entry> Find(const std::string& address);

 private:
  std::map<std::string, std::weak_ptr<Entry>> entries_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_DIRECTORY_H_
