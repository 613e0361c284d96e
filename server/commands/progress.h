#ifndef WITS_SERVER_COMMANDS_PROGRESS_H_
#define WITS_SERVER_COMMANDS_PROGRESS_H_

#include <chrono>
#include <cstddef>
#include <functional>
#include <ostream>
#include <string_view>

namespace wits {

// Shows how far long work has come. A terminal gets one line that is redrawn,
// and anything else a new line now and then. Short work shows nothing.
class Progress {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // On standard error.
  Progress();
  // `out` must outlive this.
  Progress(std::ostream& out, bool is_terminal, std::function<Time()> now);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { Clear(); }

  // `done` is from 0 to 1. Cheap enough to call for every tick.
  void Show(std::string_view doing, double done);
  // Call before printing anything else.
  void Clear();

 private:
  std::ostream& out_;
  const bool is_terminal_;
  const std::function<Time()> now_;
  Time due_;
  size_t drawn_ = 0;  // The width of the line that is on the terminal.
};

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_PROGRESS_H_
