#include "client_sdk/remote/recording_writer.h"

#include <tuple>
#include <utility>

#include "client_sdk/recording.h"
#include "core/base/text.h"
#include "proto/codec.h"
#include "wits/v1/service.pb.h"

namespace wits::sdk {
namespace {

using AnsweredTick = RecordingWriter::AnsweredTick;
using Part = RecordingWriter::Part;

// Of ticks and keyframes. Packs are not counted: one may be larger, and they
// are few.
constexpr size_t kMostWaitingBytes = size_t{256} << 20;

size_t BytesOf(const Part& part) {
  size_t bytes = sizeof(Part);
  if (const auto* tick = std::get_if<AnsweredTick>(&part)) {
    bytes += tick->request->size() + tick->answer.size();
  } else if (const auto* keyframe = std::get_if<Keyframe>(&part)) {
    bytes += keyframe->state.checkpoint.size();
  }
  return bytes;
}

class PartWriter {
 public:
  explicit PartWriter(Recorder recorder) : recorder_(std::move(recorder)) {}

  // Decoded as the server did, so the file has just what was decided.
  absl::Status operator()(const AnsweredTick& answered) {
    // The SDK serialized both.
    std::ignore = request_.ParseFromString(*answered.request);
    std::ignore = answer_.ParseFromString(answered.answer);
    Decode(request_.tick(), tick_);
    Decode(answer_, decisions_);
    return recorder_.Add(tick_, decisions_);
  }
  absl::Status operator()(const RecordedPack& pack) {
    return recorder_.Add(pack);
  }
  absl::Status operator()(const Keyframe& keyframe) {
    return recorder_.Add(keyframe);
  }

 private:
  Recorder recorder_;

  // Reused for their memory.
  v1::PlayRequest request_;
  v1::Decisions answer_;
  Tick tick_;
  Decisions decisions_;
};

}  // namespace

RecordingWriter::RecordingWriter(const MatchOptions& match, RecordedStart start,
                                 RecordedPack pack, OnStart on_start)
    : thread_(&RecordingWriter::Run, this, std::cref(match), std::move(start),
              std::move(pack), std::move(on_start)) {}

RecordingWriter::~RecordingWriter() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  added_.notify_one();
  thread_.join();
}

absl::Status RecordingWriter::Add(Part part) {
  {
    const std::lock_guard lock(mutex_);
    if (waiting_bytes_ > kMostWaitingBytes) {
      status_.Update(absl::ResourceExhaustedError(
          Cat("the disk fell ", kMostWaitingBytes >> 20, " MB behind")));
    }
    if (!status_.ok()) return status_;
    waiting_bytes_ += BytesOf(part);
    parts_.push_back(std::move(part));
  }
  added_.notify_one();
  return absl::OkStatus();
}

void RecordingWriter::Run(const MatchOptions& match, RecordedStart start,
                          RecordedPack pack, const OnStart& on_start) {
  absl::StatusOr<Recorder> recorder =
      StartRecording(match, std::exchange(start, {}), std::exchange(pack, {}));
  on_start(recorder.status());
  if (!recorder.ok()) return;
  PartWriter writer(*std::move(recorder));
  while (const std::optional<Part> part = AwaitPart()) {
    absl::Status status = std::visit(writer, *part);
    if (status.ok()) continue;
    std::deque<Part> dropped;  // Freed after the lock is released.
    const std::lock_guard lock(mutex_);
    status_ = std::move(status);
    dropped.swap(parts_);
    return;
  }
}

std::optional<Part> RecordingWriter::AwaitPart() {
  std::unique_lock lock(mutex_);
  added_.wait(lock, [&] { return ending_ || !parts_.empty(); });
  if (parts_.empty()) return std::nullopt;
  Part part = std::move(parts_.front());
  parts_.pop_front();
  waiting_bytes_ -= BytesOf(part);
  return part;
}

}  // namespace wits::sdk
