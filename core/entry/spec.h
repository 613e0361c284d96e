#ifndef WITS_CORE_ENTRY_SPEC_H_
#define WITS_CORE_ENTRY_SPEC_H_

#include <array>
#include <optional>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/expr/spec.h"

namespace wits {

struct ZoneSpec {
  Word name;
  ExprSpec when;  // Empty means always open.
  std::vector<Word> spawn_points;
  std::vector<Word> entry_points;
};

struct EntryPointSpec {
  Word name;
  std::array<float, 3> at{};
  Word animation;
  float within = 150;
};

struct ArenaSpec {
  Word name;
  ExprSpec max_active;                 // Empty means no bound.
  std::optional<SearchSpec> approach;  // Its `within` is the radius to reach.
  Duration timeout{20, 20};
  std::vector<ZoneSpec> zones;
  std::vector<EntryPointSpec> entry_points;
};

}  // namespace wits

#endif  // WITS_CORE_ENTRY_SPEC_H_
