#ifndef WITS_CORE_BASE_LOSSES_H_
#define WITS_CORE_BASE_LOSSES_H_

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "core/base/notices.h"

namespace wits {

// What a saved session holds that the pack it is loaded into has no place for.
class Losses {
 public:
  // `kind` is a noun, such as "state". An empty name only counts.
  void Add(std::string_view kind, std::string_view name, size_t count = 1);

  // Raises one notice, if there are any.
  void Report(Notices& notices) const;

 private:
  // By kind, then by name.
  std::map<std::string, std::map<std::string, size_t>> counts_;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_LOSSES_H_
