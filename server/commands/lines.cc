#include "server/commands/lines.h"

#include <memory>

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"
#include "proto/json.h"

namespace wits {
namespace {

absl::Status AtLine(size_t number, const absl::Status& status) {
  return {status.code(), Cat("line ", number, ": ", status.message())};
}

}  // namespace

absl::Status ReadLines(
    std::istream& in, size_t max_line_bytes,
    const std::function<absl::Status(std::string_view)>& take) {
  // Left uninitialised, it takes memory only as far as lines reach.
  const auto buffer =
      std::make_unique_for_overwrite<char[]>(max_line_bytes + 1);
  const auto capacity = static_cast<std::streamsize>(max_line_bytes + 1);
  size_t number = 1;
  for (; in.getline(buffer.get(), capacity); ++number) {
    std::string_view line(buffer.get(), in.gcount() - (in.eof() ? 0 : 1));
    // On any line, as files get joined with `cat`.
    line = Trim(WithoutByteOrderMark(line));
    if (line.empty()) continue;
    if (auto status = take(line); !status.ok()) return AtLine(number, status);
  }
  if (in.bad()) return absl::DataLossError("cannot read the input");
  if (in.eof()) return absl::OkStatus();
  return AtLine(number, absl::ResourceExhaustedError(
                            Cat("it is longer than ", max_line_bytes >> 20,
                                " MB; raise --max-message-mb")));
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
