#ifndef WITS_CLIENT_SDK_REMOTE_RECORDING_WRITER_H_
#define WITS_CLIENT_SDK_REMOTE_RECORDING_WRITER_H_

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <variant>

#include "absl/status/status.h"

#include "core/recording/records.h"
#include "wits/client.h"

namespace wits::sdk {

// A thread that makes and writes one recording, so that a slow disk holds up
// neither the game nor the I/O thread. Thread-safe.
class RecordingWriter {
 public:
  // A serialized PlayRequest with a tick, and the v1::Decisions that answer it.
  struct AnsweredTick {
    std::shared_ptr<const std::string> request;
    std::string answer;
  };
  using Part = std::variant<AnsweredTick, RecordedPack, Keyframe>;

  // Called on the thread, once the file is made or cannot be.
  using OnStart = std::function<void(const absl::Status&)>;

  // `match` must outlive it.
  RecordingWriter(const MatchOptions& match, RecordedStart start,
                  RecordedPack pack, OnStart on_start);

  // Waits until all that was added is written.
  ~RecordingWriter();

  // Queues it. An error means that the recording has ended: an earlier part
  // could not be written, or too many are waiting.
  absl::Status Add(Part part);

 private:
  void Run(const MatchOptions& match, RecordedStart start, RecordedPack pack,
           const OnStart& on_start);
  std::optional<Part> AwaitPart();

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<Part> parts_;
  size_t waiting_bytes_ = 0;
  absl::Status status_;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_RECORDING_WRITER_H_
