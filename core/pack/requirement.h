#ifndef WITS_CORE_PACK_REQUIREMENT_H_
#define WITS_CORE_PACK_REQUIREMENT_H_

#include <string>

#include "absl/status/status.h"

namespace wits {

class Pack;

// What a game build asks of a pack. An empty field asks nothing.
struct PackRequirement {
  // FailedPrecondition, naming what is needed and what was found, unless `pack`
  // will do. Versions compare part by part between dots, digits as numbers:
  // 1.10 is above 1.9, and 2 equals 2.0.
  absl::Status Check(const Pack& pack) const;

  std::string name;
  std::string least_version;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_REQUIREMENT_H_
