#include "server/commands/progress.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr std::chrono::milliseconds kTerminalPace(250);
constexpr std::chrono::milliseconds kLogPace(5000);

}  // namespace

Progress::Progress()
    : Progress(std::cerr, isatty(STDERR_FILENO) == 1,
               std::chrono::steady_clock::now) {}

Progress::Progress(std::ostream& out, bool is_terminal,
                   std::function<Time()> now)
    : out_(out),
      is_terminal_(is_terminal),
      now_(std::move(now)),
      due_(now_() + (is_terminal ? kTerminalPace : kLogPace)) {}

void Progress::Show(std::string_view doing, double done) {
  const Time now = now_();
  if (now < due_) return;
  due_ = now + (is_terminal_ ? kTerminalPace : kLogPace);
  const int percent =
      done > 0 ? static_cast<int>(100 * std::min(done, 1.0)) : 0;
  std::string line = Cat("wits: ", doing, ", ", percent, "%");
  if (is_terminal_) {
    drawn_ = std::max(drawn_, line.size());
    line.resize(drawn_, ' ');
  }
  out_ << (is_terminal_ ? Cat("\r", line) : Cat(line, "\n")) << std::flush;
}

void Progress::Clear() {
  if (drawn_ == 0) return;
  out_ << Cat("\r", std::string(std::exchange(drawn_, 0), ' '), "\r")
       << std::flush;
}

}  // namespace wits
