#include "server/log.h"

#include <memory>
#include <string>

#include "nlohmann/json.hpp"
#include "spdlog/logger.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace wits {
namespace {

// Never destroyed, as gRPC's threads may log while the program exits.
spdlog::logger& Logger() {
  static spdlog::logger* const logger = [] {
    auto* made = new spdlog::logger(
        "wits", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                      spdlog::pattern_time_type::utc);
    return made;
  }();
  return *logger;
}

spdlog::level::level_enum LevelOf(Severity severity) {
  if (severity == Severity::kError) return spdlog::level::err;
  if (severity == Severity::kWarning) return spdlog::level::warn;
  return spdlog::level::info;
}

}  // namespace

void Log(Severity severity, std::string_view message,
         std::initializer_list<LogField> fields) {
  using Json = nlohmann::ordered_json;
  Json entry = {{"message", message}};
  for (const LogField& field : fields) {
    entry[std::string(field.name)] =
        std::visit([](auto value) { return Json(value); }, field.value);
  }
  const std::string object =
      entry.dump(-1, ' ', false, Json::error_handler_t::replace);
  // The pattern supplies the braces.
  Logger().log(LevelOf(severity),
               spdlog::string_view_t(object.data() + 1, object.size() - 2));
}

}  // namespace wits
