// Writes and reads recorded matches. docs/replay.md gives the format.
#ifndef WITS_SERVER_RECORDING_RECORDING_H_
#define WITS_SERVER_RECORDING_RECORDING_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"
#include "core/session/movable_session.h"

namespace wits {

struct RecordingLimits {
  size_t file_bytes = size_t{256} << 20;
  size_t folder_bytes = size_t{4096} << 20;  // Earlier runs' files count too.
};

class Recorder;

// Where a server keeps its recordings. Thread safe.
class RecordingFolder {
 public:
  // Makes the folder if it is missing.
  static absl::StatusOr<std::unique_ptr<RecordingFolder>> Open(
      const std::filesystem::path& path, const RecordingLimits& limits);

  // Null if there is no room or the file cannot be made, which is logged.
  // The folder must outlive the recorder.
  std::unique_ptr<Recorder> Start(uint64_t session, const Pack& pack,
                                  const SessionStart& start,
                                  const Limits& limits);

 private:
  friend class Recorder;
  RecordingFolder(std::filesystem::path path, const RecordingLimits& limits,
                  size_t bytes);

  // False if the folder has no room for them.
  bool Reserve(size_t bytes);

  const std::filesystem::path path_;
  const RecordingLimits limits_;
  std::atomic<size_t> bytes_;
};

// Appends to one file. At a limit or a failed write it logs why and stops, and
// the match goes on.
class Recorder {
 public:
  void Add(const Pack& pack);
  void Add(const Tick& tick, const Decisions& decisions);

 private:
  friend class RecordingFolder;
  Recorder(RecordingFolder& folder, std::filesystem::path path);

  void Write(std::string_view bytes);
  void Stop(std::string_view why);

  RecordingFolder& folder_;
  const std::filesystem::path path_;
  std::ofstream file_;
  size_t bytes_ = 0;
};

// A recording is a start, a pack, and then ticks, with a pack at each reload.
struct RecordedStart {
  SessionStart start;
  Limits limits;
};
struct RecordedPack {
  FileMap files;
  PackOrigin origin;
};
struct RecordedTick {
  Tick tick;
  Decisions decisions;
};
struct RecordingEnd {
  bool cut = false;  // In the middle of a record, as by a crash.
};
using Record =
    std::variant<RecordedStart, RecordedPack, RecordedTick, RecordingEnd>;

// Reads one file, trusting none of it.
class RecordingReader {
 public:
  static absl::StatusOr<RecordingReader> Open(const std::string& path);

  absl::StatusOr<Record> Next();

 private:
  RecordingReader() = default;

  std::ifstream file_;
  uint64_t offset_ = 0;
  uint64_t size_ = 0;
};

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_RECORDING_H_
