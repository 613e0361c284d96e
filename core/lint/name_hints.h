#ifndef WITS_CORE_LINT_NAME_HINTS_H_
#define WITS_CORE_LINT_NAME_HINTS_H_

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"

namespace wits {

// Offers the name that a writer meant, where what one side of a script writes
// the other does not read.
class NameHints {
 public:
  // Of equally near names, one that is read but never written comes first.
  NameHints(const NameTable& read, const NameTable& written)
      : names_(read.names().begin(), read.names().end()) {
    std::ranges::stable_partition(names_, [&](const std::string& name) {
      return !written.Contains(name);
    });
  }

  // "; did you mean 'x'?", or nothing.
  const std::string& For(std::string_view name) {
    const auto [entry, added] = hints_.try_emplace(name);
    if (added) entry->second = suggester_.Suggest(name, names_);
    return entry->second;
  }

 private:
  std::vector<std::string> names_;
  NameMap<std::string> hints_;
  Diagnostics suggester_;  // Bounds the time that hints take.
};

}  // namespace wits

#endif  // WITS_CORE_LINT_NAME_HINTS_H_
