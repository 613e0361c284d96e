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
// Thread safe.
void Log(Severity severity, std::string_view message,
         std::initializer_list<LogField> fields = {});

}  // namespace wits

#endif  // WITS_SERVER_LOG_H_
