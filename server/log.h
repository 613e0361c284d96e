#ifndef WITS_SERVER_LOG_H_
#define WITS_SERVER_LOG_H_

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

namespace wits {

enum class Severity : uint8_t { kInfo, kWarning, kError };

struct LogField {
  std::string_view name;
  std::variant<std::string_view, uint64_t> value;
};

// Writes one JSON object as a line of standard error. Text may hold any bytes.
// A reader that falls behind holds up no caller: a megabyte of lines waits for
// it, and further ones are dropped. Thread safe.
void Log(Severity severity, std::string_view message,
         std::initializer_list<LogField> fields = {});

// Those that found no room, or could not be written.
uint64_t DroppedLogLines();

}  // namespace wits

#endif  // WITS_SERVER_LOG_H_
