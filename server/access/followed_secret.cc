#include "server/access/followed_secret.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "server/access/secret_files.h"
#include "server/log.h"

namespace wits {
namespace {

bool IsPipeOrDevice(const std::string& path) {
  std::error_code missing;
  return std::filesystem::is_other(path, missing);
}

}  // namespace

SecretWatch::SecretWatch(std::vector<std::string> paths)
    : paths_(std::move(paths)) {
  if (std::ranges::any_of(paths_, IsPipeOrDevice)) paths_.clear();
  seen_ = loaded_ = ReadAll();
}

// The bytes themselves are compared, which works the same for a rename, a
// swapped link and a copy that keeps its times.
SecretWatch::Contents SecretWatch::ReadAll() const {
  Contents contents;
  for (const std::string& path : paths_) {
    contents.push_back(ReadSecretFile(path));
  }
  return contents;
}

void SecretWatch::Look(const std::function<absl::Status()>& load) {
  if (std::ranges::any_of(paths_, IsPipeOrDevice)) return;
  const Contents before = std::exchange(seen_, ReadAll());
  if (seen_ != before || (seen_ == loaded_ && fault_.ok())) return;

  loaded_ = seen_;
  const absl::Status fault_before = std::exchange(fault_, load());
  if (fault_.ok()) {
    Log(Severity::kInfo, "secret reloaded", {{"file", paths_.front()}});
  } else if (fault_ != fault_before) {
    Log(Severity::kError, "secret refused; the last good one stays",
        {{"file", paths_.front()}, {"detail", std::string(fault_.message())}});
  }
}

}  // namespace wits
