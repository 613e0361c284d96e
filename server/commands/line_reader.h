#ifndef WITS_SERVER_COMMANDS_LINE_READER_H_
#define WITS_SERVER_COMMANDS_LINE_READER_H_

#include <array>
#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// Splits a stream at LF, CRLF or CR, and never waits for more than one line.
// After a line that starts with the byte order mark of UTF-16, it reads that.
class LineReader {
 public:
  // `in` must outlive the reader.
  LineReader(std::istream& in, size_t max_line_bytes)
      : in_(in), max_line_bytes_(max_line_bytes) {}

  // Replaces `line` with the next one, without its end. False after the last.
  absl::StatusOr<bool> Next(std::string& line);

  // Of the line that Next gave or refused, from 1.
  size_t number() const { return number_; }

 private:
  static constexpr size_t kChunkBytes = 4096;

  // Appends a byte to `line`, or two of UTF-16, and returns their value.
  std::optional<int> ReadUnit(std::string& line);
  std::optional<int> ReadByte(std::string& line);

  std::istream& in_;
  size_t max_line_bytes_;
  std::array<char, kChunkBytes> chunk_;
  std::string_view unread_;  // Of the chunk.
  size_t number_ = 0;
  const char* utf16_ = nullptr;  // Which of the two, if either.
  bool after_cr_ = false;
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_LINE_READER_H_
