#ifndef WITS_SERVER_COMMANDS_LINES_H_
#define WITS_SERVER_COMMANDS_LINES_H_

#include <cstddef>
#include <functional>
#include <istream>
#include <ostream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

using LineHandler =
    std::function<absl::StatusOr<std::string>(std::string_view line)>;

// Prints one answer for each line that is not blank, before it reads the next,
// so a program can drive it through a pipe. Stops at the first error, to which
// it adds the line's number.
absl::Status AnswerLines(std::istream& in, std::ostream& out,
                         size_t max_line_bytes, const LineHandler& answer);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_LINES_H_
