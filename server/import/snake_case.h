#ifndef WITS_SERVER_IMPORT_SNAKE_CASE_H_
#define WITS_SERVER_IMPORT_SNAKE_CASE_H_

#include <string>
#include <string_view>

#include "core/base/names.h"

namespace wits {

// "Target's HP (max)" gives "targets_hp_max", and "FallBack" "fall_back". Latin
// letters lose their accents; those of other scripts stay.
std::string SnakeCase(std::string_view text);

// Hands out names in snake_case that differ from one another.
class UniqueNames {
 public:
  // `kind`, such as "fact", makes a name of text that has no letter first.
  explicit UniqueNames(std::string_view kind) : kind_(kind) {}

  void Reserve(std::string_view name) { suffixes_.try_emplace(name, 1); }

  // Adds "_2", "_3" and so on to a name that is taken.
  std::string Take(std::string_view text);

 private:
  std::string kind_;
  NameMap<int> suffixes_;  // The last one tried on each name that is taken.
};

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_SNAKE_CASE_H_
