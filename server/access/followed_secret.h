#ifndef WITS_SERVER_ACCESS_FOLLOWED_SECRET_H_
#define WITS_SERVER_ACCESS_FOLLOWED_SECRET_H_

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace wits {

// Notices when the files of one secret are replaced. For one thread.
class SecretWatch {
 public:
  explicit SecretWatch(std::vector<std::string> paths);

  // Looks at the files, and calls `load` once they have changed and two looks
  // in a row agree, so that nothing half written is taken. It logs the outcome.
  // After a failure it goes on trying, as a certificate may become valid.
  void Look(const std::function<absl::Status()>& load);

  // Whether the files hold something that could not be taken.
  bool refused() const { return !fault_.ok(); }

 private:
  using Contents = std::vector<absl::StatusOr<std::string>>;

  Contents ReadAll() const;

  std::vector<std::string> paths_;  // Empty if one is a pipe: that reads once.
  Contents seen_;
  Contents loaded_;
  absl::Status fault_;
};

// The last good value of a secret that is kept in files.
template <typename T>
class FollowedSecret {
 public:
  using Reader = std::function<absl::StatusOr<T>()>;

  // `read` makes the value from the files at `paths`.
  static absl::StatusOr<std::unique_ptr<FollowedSecret>> Open(
      std::vector<std::string> paths, Reader read) {
    std::unique_ptr<FollowedSecret> secret(
        new FollowedSecret(std::move(paths), std::move(read)));
    if (auto status = secret->Load(); !status.ok()) return status;
    return secret;
  }

  // Never null. Thread safe.
  std::shared_ptr<const T> Current() const {
    const std::lock_guard lock(mutex_);
    return current_;
  }

  // Takes up any change. False while the files are refused. For one thread.
  bool Refresh() {
    watch_.Look([this] { return Load(); });
    return !watch_.refused();
  }

 private:
  FollowedSecret(std::vector<std::string> paths, Reader read)
      : watch_(std::move(paths)), read_(std::move(read)) {}

  absl::Status Load() {
    absl::StatusOr<T> value = read_();
    if (!value.ok()) return value.status();
    const std::lock_guard lock(mutex_);
    current_ = std::make_shared<const T>(*std::move(value));
    return absl::OkStatus();
  }

  SecretWatch watch_;
  const Reader read_;
  mutable std::mutex mutex_;
  std::shared_ptr<const T> current_;
};

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_FOLLOWED_SECRET_H_
