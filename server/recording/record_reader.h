#ifndef WITS_SERVER_RECORDING_RECORD_READER_H_
#define WITS_SERVER_RECORDING_RECORD_READER_H_

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

#include "core/recording/records.h"

namespace wits {

// Reads the records of a file by their position, trusting none of it. Its const
// calls are thread safe.
class RecordReader {
 public:
  static constexpr uint64_t kFirstPosition = kRecordingMagic.size() + 4;

  struct Label {
    RecordKind kind{};
    Seconds time = 0;   // Only a tick's is sure.
    uint64_t next = 0;  // The position of the record after.
    uint64_t hash = 0;  // Of the body.
  };

  // Unavailable if too little of it has been written to tell what it is.
  static absl::StatusOr<RecordReader> Open(const std::string& path);
  // An empty file with no name, to Append to.
  static absl::StatusOr<RecordReader> Temporary();

  uint64_t size() const;
  bool replaced() const;

  // Nothing unless a whole record is there, within `size` bytes of file. With
  // `check` it reads the whole body, to see that it is as it was written.
  absl::StatusOr<std::optional<Label>> LabelAt(uint64_t position, uint64_t size,
                                               bool check) const;
  // Moves `position` on.
  absl::StatusOr<Record> Read(uint64_t& position) const;

  // Gives the position of the new record.
  absl::StatusOr<uint64_t> Append(std::string_view body);

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  struct Head;

  RecordReader(std::FILE* file, std::string path)
      : file_(file), path_(std::move(path)) {}

  // Fewer at the end of the file.
  std::string BytesAt(uint64_t position, size_t count) const;
  absl::StatusOr<std::optional<Head>> HeadAt(uint64_t position,
                                             uint64_t size) const;
  absl::StatusOr<std::string> BodyAt(uint64_t position, const Head& head) const;

  std::unique_ptr<std::FILE, Closer> file_;
  std::string path_;
  uint32_t format_ = kRecordingFormat;
};

absl::Status DamagedAt(uint64_t position);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_RECORD_READER_H_
