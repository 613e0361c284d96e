#include "server/sessions/pack_store.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "core/pack/reload.h"
#include "server/log.h"

namespace wits {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPollInterval{100};
constexpr std::chrono::seconds kWaitForLostFile{3};
constexpr size_t kMostErrorsLogged = 10;

int64_t Nanoseconds(const timespec& time) {
  return static_cast<int64_t>(
      static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

}  // namespace

PackStore::PackStore(std::optional<std::string> path, const LoadedPack& first,
                     Metrics& metrics)
    : path_(std::move(path)),
      metrics_(metrics),
      consulted_(first.consulted),
      current_(std::make_shared<ServedPack>(
          ServedPack{first.pack, metrics.Serve(*first.pack)})),
      folder_(first.folder) {
  if (!path_) return;
  follower_ =
      std::jthread([this](const std::stop_token& stop) { Follow(stop); });
}

std::shared_ptr<const ServedPack> PackStore::Current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

std::filesystem::path PackStore::folder() const {
  const std::lock_guard lock(mutex_);
  return folder_;
}

std::vector<Diagnostic> PackStore::errors() const {
  const std::lock_guard lock(mutex_);
  return errors_;
}

void PackStore::ReloadNow() {
  const std::lock_guard lock(loading_);
  if (path_) Reload(/*at_once=*/true);
}

PackStore::Stamps PackStore::ReadStamps() const {
  Stamps stamps;
  const auto add = [&](const char* path) {
    struct stat file {};  // Stays zero if it is missing.
    stat(path, &file);
    stamps.push_back({static_cast<int64_t>(file.st_dev),
                      static_cast<int64_t>(file.st_ino), file.st_size,
                      Nanoseconds(file.st_mtim), Nanoseconds(file.st_ctim)});
  };
  add(path_->c_str());
  for (const std::filesystem::path& path : consulted_) add(path.c_str());
  return stamps;
}

void PackStore::Follow(const std::stop_token& stop) {
  Stamps before;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(kPollInterval);
    const std::lock_guard lock(loading_);
    Stamps now = ReadStamps();
    // Two equal looks in a row, so that a save in progress is not read.
    const bool due = held_ && steady_clock::now() >= held_->until;
    if ((now != loaded_stamps_ || due) && now == before)
      Reload(/*at_once=*/false);
    before = std::move(now);
  }
}

void PackStore::Reload(bool at_once) {
  const std::shared_ptr<const Pack> served = Current()->pack;
  loaded_stamps_ = ReadStamps();
  const LoadedPack loaded = LoadPackFromDisk(*path_);
  // A file may also have gone and come back while the others were read.
  const bool suspect = !at_once && (LosesAFile(*served, loaded) ||
                                    ReadStamps() != loaded_stamps_);
  if (loaded.consulted != consulted_) {
    // These files had no stamps before they were read, so they are read again.
    consulted_ = loaded.consulted;
    loaded_stamps_.clear();
  }
  if (suspect && MustWait(loaded)) return;
  held_.reset();
  if (loaded.pack == nullptr) {
    Reject(loaded);
  } else {
    Accept(loaded);
  }
}

bool PackStore::MustWait(const LoadedPack& loaded) {
  const std::string revision = loaded.pack ? loaded.pack->revision() : "";
  if (!held_ || held_->revision != revision) {
    held_ = Held{revision, steady_clock::now() + kWaitForLostFile};
  }
  return steady_clock::now() < held_->until;
}

void PackStore::Accept(const LoadedPack& loaded) {
  std::shared_ptr<const ServedPack> next = Current();
  const bool changed = loaded.pack->revision() != next->pack->revision();
  if (changed) {
    next = std::make_shared<ServedPack>(
        ServedPack{loaded.pack, metrics_.Serve(*loaded.pack)});
  }
  const bool mended = !errors().empty();
  {
    const std::lock_guard lock(mutex_);
    current_.swap(next);  // The old one is freed outside the lock.
    folder_ = loaded.folder;
    errors_.clear();
  }
  if (!changed && !mended) return;
  metrics_.Reloaded(true);
  Log(Severity::kInfo, "pack reloaded",
      {{"revision", loaded.pack->revision()}});
}

void PackStore::Reject(const LoadedPack& loaded) {
  std::vector<Diagnostic> found;
  std::ranges::copy_if(
      loaded.diagnostics.all(), std::back_inserter(found),
      [](const Diagnostic& each) { return each.level == Level::kError; });
  {
    const std::lock_guard lock(mutex_);
    if (found == errors_) return;
    errors_ = found;
  }
  metrics_.Reloaded(false);
  const std::string revision = Current()->pack->revision();
  for (size_t i = 0; i < std::min(found.size(), kMostErrorsLogged); ++i) {
    Log(Severity::kError, "reload failed; the last good pack stays",
        {{"error", found[i].ToString()},
         {"errors", found.size()},
         {"revision", revision}});
  }
}

}  // namespace wits
