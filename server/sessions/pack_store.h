#ifndef WITS_SERVER_SESSIONS_PACK_STORE_H_
#define WITS_SERVER_SESSIONS_PACK_STORE_H_

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/pack/pack.h"
#include "server/metrics/metrics.h"

namespace wits {

// One revision of the pack, with the counters of its rules and options.
struct ServedPack {
  std::shared_ptr<const Pack> pack;
  Metrics::PackSeries series;
};

// Holds the last good revision of a pack, and follows its files on a thread of
// its own. Thread safe.
class PackStore {
 public:
  // `first` is what `path` gave, and must hold a pack. With no path it never
  // changes. `metrics` must outlive the store.
  PackStore(std::optional<std::string> path, const LoadedPack& first,
            Metrics& metrics);

  // Never null. Holding it pins that revision.
  std::shared_ptr<const ServedPack> Current() const;

  // Empty for the built-in pack.
  std::filesystem::path folder() const;

  // Why the files on disk are not the ones being served; empty if they are.
  std::vector<Diagnostic> errors() const;

  // Takes the files as they are, without waiting for them to settle.
  void ReloadNow();

 private:
  // Device, inode, size and times of what a path leads to. They are polled,
  // as that works the same for a rename, a swapped link and a network mount.
  using Stamps = std::vector<std::array<int64_t, 5>>;

  // A revision that has lost a file, which may yet come back.
  struct Held {
    std::string revision;  // Empty if it has errors.
    std::chrono::steady_clock::time_point until;
  };

  Stamps ReadStamps() const;
  void Follow(const std::stop_token& stop);
  void Reload(bool at_once);
  bool MustWait(const LoadedPack& loaded);
  void Accept(const LoadedPack& loaded);
  void Reject(const LoadedPack& loaded);

  const std::optional<std::string> path_;
  Metrics& metrics_;

  std::mutex loading_;  // Guards the next three, and is taken before `mutex_`.
  std::vector<std::filesystem::path> consulted_;
  Stamps loaded_stamps_;
  std::optional<Held> held_;

  mutable std::mutex mutex_;
  std::shared_ptr<const ServedPack> current_;
  std::filesystem::path folder_;
  std::vector<Diagnostic> errors_;

  std::jthread follower_;
};

}  // namespace wits

#endif  // WITS_SERVER_SESSIONS_PACK_STORE_H_
