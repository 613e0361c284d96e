#include "server/commands/line_reader.h"

#include <utility>

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"

namespace wits {

absl::StatusOr<bool> LineReader::Next(std::string& line) {
  line.clear();
  ++number_;
  std::optional<int> unit;
  while ((unit = ReadUnit(line))) {
    const size_t width = utf16_ == nullptr ? 1 : 2;
    const bool after_cr = std::exchange(after_cr_, unit == '\r');
    if (unit == '\n' || unit == '\r') {
      line.erase(line.size() - width);
      if (unit == '\r' || !after_cr) break;
    } else if (line.size() == 2 && utf16_ == nullptr) {
      utf16_ = MarkedEncoding(line);
    } else if (line.size() > max_line_bytes_ * width) {
      return absl::ResourceExhaustedError(Cat("it is longer than ",
                                              max_line_bytes_ >> 20,
                                              " MB; raise --max-message-mb"));
    }
  }
  if (in_.bad()) return absl::DataLossError("cannot read the input");
  if (utf16_ != nullptr) line = ToUtf8(line, utf16_).value_or("");
  return unit || !line.empty();
}

std::optional<int> LineReader::ReadUnit(std::string& line) {
  const std::optional<int> first = ReadByte(line);
  if (!first || utf16_ == nullptr) return first;
  const std::optional<int> second = ReadByte(line);
  if (!second) return std::nullopt;
  return std::string_view(utf16_).ends_with("LE") ? *second << 8 | *first
                                                  : *first << 8 | *second;
}

std::optional<int> LineReader::ReadByte(std::string& line) {
  if (unread_.empty()) {
    // Waits for one byte, and takes what else has already come.
    if (!in_.get(chunk_[0])) return std::nullopt;
    const std::streamsize more = in_.readsome(&chunk_[1], kChunkBytes - 1);
    unread_ = {chunk_.data(), static_cast<size_t>(more) + 1};
  }
  line += unread_.front();
  unread_.remove_prefix(1);
  return static_cast<unsigned char>(line.back());
}

}  // namespace wits
