#ifndef WITS_TESTS_CORE_LINT_WARNINGS_H_
#define WITS_TESTS_CORE_LINT_WARNINGS_H_

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/lint/lint.h"

namespace wits::test {

inline LoadedPack Checked(std::string_view yaml, std::string_view script = "") {
  return CheckPack({{"pack.yaml", Cat(yaml, "\nformat: 1\nscripts: a.txt\n")},
                    {"a.txt", std::string(script)}});
}

// "LINE: MESSAGE", a line each. An error is marked as one.
inline std::string Warnings(std::string_view yaml,
                            std::string_view script = "") {
  std::string text;
  const LoadedPack loaded = Checked(yaml, script);
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    text += Cat(text.empty() ? "" : "\n", each.line, ": ",
                each.level == Level::kError ? "error: " : "", each.message);
  }
  return text;
}

}  // namespace wits::test

#endif  // WITS_TESTS_CORE_LINT_WARNINGS_H_
