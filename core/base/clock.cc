#include "core/base/clock.h"

#include "core/base/text.h"

namespace wits {

std::optional<Seconds> ParseSeconds(std::string_view text) {
  double per_second = 1;
  if (EndsWithIgnoringCase(text, "ms")) {
    text.remove_suffix(2);
    per_second = 1000;
  } else if (EndsWithIgnoringCase(text, "s")) {
    text.remove_suffix(1);
  }
  const std::optional<double> count = ParseNumber(Trim(text));
  if (!count) return std::nullopt;
  return *count / per_second;
}

}  // namespace wits
