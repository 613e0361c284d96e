#ifndef WITS_SERVER_COMMANDS_LINES_H_
#define WITS_SERVER_COMMANDS_LINES_H_

#include <cstddef>
#include <functional>
#include <istream>
#include <ostream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/facts/tick.h"

namespace wits {

inline constexpr size_t kDefaultLineBytes = size_t{32} << 20;

using LineHandler =
    std::function<absl::StatusOr<std::string>(std::string_view line)>;

// Gives `take` each JSON object, which is usually a line. Stops at the first
// error, to which it adds the number of the line where the object starts.
absl::Status ReadLines(
    std::istream& in, size_t max_line_bytes,
    const std::function<absl::Status(std::string_view)>& take);

// Prints one answer for each such object before it reads the next, so a program
// can drive it through a pipe.
absl::Status AnswerLines(std::istream& in, std::ostream& out,
                         size_t max_line_bytes, const LineHandler& answer);

// Reads a line that holds a tick with its facts by name.
absl::Status ParseByName(std::string_view line, Tick& tick);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_LINES_H_
