#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "server/recording/recording.h"
#include "server/recording/records.h"

namespace wits {
namespace {

// Shorter than `size` at the end of the file.
std::string Read(std::istream& file, size_t size) {
  std::string bytes(size, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(file.gcount());
  return bytes;
}

}  // namespace

absl::StatusOr<RecordingReader> RecordingReader::Open(const std::string& path) {
  RecordingReader reader;
  std::error_code error;
  reader.size_ = std::filesystem::file_size(path, error);
  if (error) return absl::InvalidArgumentError(error.message());
  reader.file_.open(path, std::ios::binary);
  if (!reader.file_) {
    return absl::InvalidArgumentError(std::generic_category().message(errno));
  }
  if (Read(reader.file_, kRecordingMagic.size()) != kRecordingMagic) {
    return absl::InvalidArgumentError("this is not a Wits recording");
  }
  const std::string bytes = Read(reader.file_, sizeof kRecordingFormat);
  ArchiveReader in(bytes);
  if (const auto format = in.Get<uint32_t>();
      in.ok() && format != kRecordingFormat) {
    return absl::InvalidArgumentError(
        Cat("the recording has format ", format,
            ", and this version of Wits reads format ", kRecordingFormat));
  }
  reader.offset_ = kRecordingMagic.size() + bytes.size();
  return reader;
}

absl::StatusOr<Record> RecordingReader::Next() {
  // What a running server appends after Open is left out.
  const uint64_t left = size_ - std::min(size_, offset_);
  if (left < kRecordHeadBytes) return RecordingEnd{.cut = left > 0};
  const std::string head_bytes = Read(file_, kRecordHeadBytes);
  ArchiveReader head(head_bytes);
  const auto length = head.Get<uint32_t>();
  const auto damaged = [this] {
    return absl::InvalidArgumentError(
        Cat("the recording is damaged at byte ", offset_));
  };
  if (head.Get<uint32_t>() != CheckOfLength(length)) return damaged();
  if (length > left - kRecordHeadBytes) return RecordingEnd{.cut = true};
  const std::string body = Read(file_, length);
  if (Hash(body) != head.Get<uint64_t>()) return damaged();
  std::optional<Record> record = ParseRecord(body);
  if (!record) return damaged();
  offset_ += kRecordHeadBytes + length;
  return *std::move(record);
}

}  // namespace wits
