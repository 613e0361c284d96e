#include "server/recording/record_reader.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <system_error>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "server/recording/format_1.h"

namespace wits {
namespace {

absl::Status LastError() {
  return absl::InvalidArgumentError(std::generic_category().message(errno));
}

std::string_view WhatElse(std::string_view start) {
  if (start.starts_with("WITSREC")) {
    return "; its line ends were changed, as by a transfer in text mode";
  }
  if (start.starts_with("WITS")) return ", but a saved session";
  if (start.starts_with('{')) {
    return "; `wits run --record FILE` makes one from lines of ticks";
  }
  if (start.starts_with("\x1F\x8B") || start.starts_with("PK")) {
    return "; unpack it first";
  }
  return "";
}

}  // namespace

struct RecordReader::Head {
  uint32_t length = 0;
  Label label;
};

absl::Status DamagedAt(uint64_t position) {
  return absl::DataLossError(
      Cat("the recording is damaged at byte ", position));
}

absl::StatusOr<RecordReader> RecordReader::Open(const std::string& path) {
  struct stat about {};
  if (stat(path.c_str(), &about) != 0) return LastError();
  if (!S_ISREG(about.st_mode)) {
    return absl::InvalidArgumentError(
        S_ISDIR(about.st_mode)
            ? "this is a folder, not a Wits recording"
            : "a recording must be a plain file, not a pipe");
  }
  RecordReader reader(std::fopen(path.c_str(), "rbe"), path);
  if (reader.file_ == nullptr) return LastError();
  const std::string start = reader.BytesAt(0, kFirstPosition);
  if (start.empty()) {
    return absl::UnavailableError("the file is empty, not a Wits recording");
  }
  if (!kRecordingMagic.starts_with(start.substr(0, kRecordingMagic.size()))) {
    return absl::InvalidArgumentError(
        Cat("this is not a Wits recording", WhatElse(start)));
  }
  if (start.size() < kFirstPosition) {
    return absl::UnavailableError("it is cut before its first tick");
  }
  reader.format_ =
      ArchiveReader(std::string_view(start).substr(kRecordingMagic.size()))
          .Get<uint32_t>();
  if (reader.format_ == 0 || reader.format_ > kRecordingFormat) {
    return absl::InvalidArgumentError(Cat(
        "the recording has format ", reader.format_,
        ", and this version of Wits reads formats 1 to ", kRecordingFormat));
  }
  return reader;
}

absl::StatusOr<RecordReader> RecordReader::Temporary() {
  RecordReader reader(std::tmpfile(), "");
  if (reader.file_ == nullptr) return LastError();
  return reader;
}

uint64_t RecordReader::size() const {
  struct stat about {};
  fstat(fileno(file_.get()), &about);
  return about.st_size;
}

bool RecordReader::replaced() const {
  struct stat held {};
  struct stat named {};
  return fstat(fileno(file_.get()), &held) == 0 &&
         stat(path_.c_str(), &named) == 0 &&
         (held.st_ino != named.st_ino || held.st_dev != named.st_dev);
}

std::string RecordReader::BytesAt(uint64_t position, size_t count) const {
  std::string bytes(count, '\0');
  bytes.resize(
      std::max<ssize_t>(0, pread(fileno(file_.get()), bytes.data(), count,
                                 static_cast<off_t>(position))));
  return bytes;
}

absl::StatusOr<std::optional<RecordReader::Head>> RecordReader::HeadAt(
    uint64_t position, uint64_t size) const {
  const size_t wanted = kRecordHeadBytes + (format_ == 1 ? 0 : kLabelBytes);
  const std::string bytes = BytesAt(position, wanted);
  if (bytes.size() < wanted) return std::nullopt;
  ArchiveReader in(bytes);
  Head head{.length = in.Get<uint32_t>()};
  const uint32_t check =
      format_ == 1 ? static_cast<uint32_t>(Mix(head.length))
                   : CheckOf(head.length, bytes.substr(kRecordHeadBytes));
  if (in.Get<uint32_t>() != check) return DamagedAt(position);
  const auto hash = in.Get<uint64_t>();
  head.label = {static_cast<RecordKind>(in.Get<uint8_t>()), in.Get<double>(),
                position + kRecordHeadBytes + head.length, hash};
  if (head.label.next > size) return std::nullopt;
  return head;
}

absl::StatusOr<std::string> RecordReader::BodyAt(uint64_t position,
                                                 const Head& head) const {
  std::string body = BytesAt(position + kRecordHeadBytes, head.length);
  if (Hash(body) != head.label.hash) return DamagedAt(position);
  return body;
}

absl::StatusOr<std::optional<RecordReader::Label>> RecordReader::LabelAt(
    uint64_t position, uint64_t size, bool check) const {
  const absl::StatusOr<std::optional<Head>> found = HeadAt(position, size);
  if (!found.ok()) return found.status();
  const std::optional<Head>& head = *found;
  if (!head) return std::nullopt;
  Label label = head->label;
  if (format_ == 1) {
    uint64_t next = position;
    const absl::StatusOr<Record> record = Read(next);
    if (!record.ok()) return record.status();
    label.kind = static_cast<RecordKind>(record->index() + 1);
    const auto* tick = std::get_if<RecordedTick>(&*record);
    if (tick != nullptr) label.time = tick->decisions.time;
  } else if (check) {
    if (const auto body = BodyAt(position, *head); !body.ok()) {
      return body.status();
    }
  }
  if (!std::isfinite(label.time)) return DamagedAt(position);
  return label;
}

absl::StatusOr<Record> RecordReader::Read(uint64_t& position) const {
  const absl::StatusOr<std::optional<Head>> found = HeadAt(position, size());
  if (!found.ok()) return found.status();
  const std::optional<Head>& head = *found;
  if (!head) return absl::DataLossError("the file was cut while it was open");
  const absl::StatusOr<std::string> body = BodyAt(position, *head);
  if (!body.ok()) return body.status();
  std::optional<Record> record =
      format_ == 1 ? ParseRecordOfFormat1(*body) : ParseRecord(*body);
  if (!record) return DamagedAt(position);
  position = head->label.next;
  return *std::move(record);
}

absl::StatusOr<uint64_t> RecordReader::Append(std::string_view body) {
  const uint64_t position = size();
  const std::string bytes = Cat(HeadOf(body), body);
  if (pwrite(fileno(file_.get()), bytes.data(), bytes.size(),
             static_cast<off_t>(position)) != std::ssize(bytes)) {
    return LastError();
  }
  return position;
}

}  // namespace wits
