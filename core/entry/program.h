#ifndef WITS_CORE_ENTRY_PROGRAM_H_
#define WITS_CORE_ENTRY_PROGRAM_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/clock.h"
#include "core/base/names.h"
#include "core/entry/spec.h"
#include "core/expr/compiler.h"
#include "core/facts/spatial_index.h"

namespace wits {

using ArenaId = uint32_t;

struct Arena {
  struct EntryPoint {
    Position at;
    std::string animation;
    float within;
  };
  struct Zone {
    std::string name;
    SymbolId symbol;
    NodeId open;  // A condition on the world.
    std::vector<uint32_t> entry_points;
  };
  struct SpawnPoint {
    std::string name;
    uint32_t zone;
  };

  NodeId max_active = kFalseNode;
  SearchId approach = kNoIndex;  // Whom to approach, at any distance.
  float radius = 0;
  Duration timeout;
  NameTable point_names;  // Of `entry_points`.
  std::vector<EntryPoint> entry_points;
  std::vector<Zone> zones;
  std::vector<SpawnPoint> spawn_points;
};

// The compiled arenas of one pack.
class ArenaProgram {
 public:
  static ArenaProgram Compile(std::span<const ArenaSpec> specs,
                              ExprCompiler& compiler);

  const NameTable& names() const { return names_; }
  const Arena& operator[](ArenaId id) const { return arenas_[id]; }

 private:
  NameTable names_;
  std::vector<Arena> arenas_;
};

}  // namespace wits

#endif  // WITS_CORE_ENTRY_PROGRAM_H_
