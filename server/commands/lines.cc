#include "server/commands/lines.h"

#include <vector>

#include "core/base/text.h"
#include "proto/json.h"
#include "proto/json_text.h"
#include "server/commands/line_reader.h"

namespace wits {
namespace {

using Taker = std::function<absl::Status(std::string_view)>;

// Parsing takes up to 64 bytes for a value, which may be 2 bytes of text, and
// four times that for an object.
constexpr size_t kLineBytesPerValue = 8;
constexpr size_t kValuesPerObject = 4;

absl::Status AtLine(size_t number, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), Cat("line ", number, ": ", status.message())};
}

// Finds the JSON objects in lines: one or more on each, or one over several,
// perhaps all within a list. What is broken goes to `take` too, which has the
// better words for it.
class ObjectFinder {
 public:
  ObjectFinder(size_t max_bytes, const Taker& take)
      : max_bytes_(max_bytes), take_(take) {}

  absl::Status Add(std::string_view line, size_t number) {
    if (text_.empty()) first_line_ = number;
    const size_t start = text_.size();
    text_.append(line);
    const bool sound = Scan(start);
    if (auto status = CheckSize(); !status.ok()) {
      return AtLine(first_line_, status);
    }
    // A program that sends a cut line must get its error, not a wait for more.
    const bool goes_on =
        start > 0 || last_ == '{' || last_ == '[' || last_ == ',';
    if (!sound || (depth_ > 0 && !goes_on)) {
      objects_ = {
          {objects_.empty() ? 0 : objects_.front().start, text_.size()}};
    } else if (depth_ > 0) {
      text_ += '\n';
      return absl::OkStatus();
    }
    return Flush();
  }

  absl::Status Finish(size_t last_line) {
    if (auto status = Flush(); !status.ok() || !in_list_) return status;
    return AtLine(last_line, absl::InvalidArgumentError(
                                 "the list is cut short: it has no ']'"));
  }

 private:
  struct Extent {
    size_t start = 0;
    size_t end = std::string::npos;
  };

  absl::Status Flush() {
    for (const auto& [start, end] : objects_) {
      const absl::Status status =
          take_(std::string_view(text_).substr(start, end - start));
      if (!status.ok()) return AtLine(first_line_, status);
    }
    text_.clear();
    objects_.clear();
    depth_ = values_ = 0;
    return absl::OkStatus();
  }

  // False if something stands outside the objects.
  bool Scan(size_t at) {
    while (at < text_.size() && values_ <= MostValues()) {
      const std::string_view token =
          FirstJsonToken(std::string_view(text_).substr(at));
      at += token.size();
      if (IsJsonSpace(token)) continue;
      last_ = token[0];
      values_ += last_ == '{' ? kValuesPerObject : size_t{last_ == ','};
      if (depth_ == 0 && last_ != '{') {
        if (!PassListMark(at)) return false;
      } else if (last_ == '{' || last_ == '[') {
        if (depth_++ == 0) objects_.push_back({at - 1});
      } else if ((last_ == '}' || last_ == ']') && --depth_ == 0) {
        objects_.back().end = at;
      }
    }
    return true;
  }

  bool PassListMark(size_t next) {
    if (in_list_) {
      in_list_ = last_ != ']';
      return last_ == ']' || last_ == ',';
    }
    const std::string_view rest = Trim(std::string_view(text_).substr(next));
    in_list_ = last_ == '[' && (rest.empty() || rest.starts_with('{'));
    return in_list_;
  }

  size_t MostValues() const { return max_bytes_ / kLineBytesPerValue; }

  absl::Status CheckSize() const {
    if (values_ > MostValues()) {
      return absl::ResourceExhaustedError(
          Cat("it holds more than ", MostValues(),
              " values; raise --max-message-mb"));
    }
    if (text_.size() <= max_bytes_) return absl::OkStatus();
    return absl::ResourceExhaustedError(
        Cat("the '{' on it is not closed within ", max_bytes_ >> 20,
            " MB; raise --max-message-mb"));
  }

  const size_t max_bytes_;
  const Taker& take_;
  std::string text_;  // The lines since the last that left no object open.
  std::vector<Extent> objects_;
  size_t first_line_ = 0;
  size_t depth_ = 0;
  size_t values_ = 0;
  char last_ = '\0';  // The start of the last token.
  bool in_list_ = false;
};

}  // namespace

absl::Status ReadLines(std::istream& in, size_t max_line_bytes,
                       const Taker& take) {
  LineReader lines(in, max_line_bytes);
  ObjectFinder objects(max_line_bytes, take);
  for (std::string line;;) {
    const absl::StatusOr<bool> read = lines.Next(line);
    if (!read.ok()) return AtLine(lines.number(), read.status());
    if (!*read) return objects.Finish(lines.number() - 1);
    if (auto status = objects.Add(line, lines.number()); !status.ok()) {
      return status;
    }
  }
}

absl::Status AnswerLines(std::istream& in, std::ostream& out,
                         size_t max_line_bytes, const LineHandler& answer) {
  return ReadLines(in, max_line_bytes, [&](std::string_view line) {
    const absl::StatusOr<std::string> reply = answer(line);
    if (!reply.ok()) return reply.status();
    return out << *reply << '\n'
               << std::flush
               ? absl::OkStatus()
               : absl::DataLossError("cannot write its answer");
  });
}

absl::Status ParseByName(std::string_view line, Tick& tick) {
  if (auto status = ParseTick(line, tick); !status.ok()) return status;
  if (tick.names.empty() && tick.ids.empty() && tick.columns.empty()) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "'names', 'ids' and 'columns' are for gRPC streams; give facts by name, "
      "in 'entities'");
}

}  // namespace wits
