#ifndef WITS_CORE_OPTIONS_TARGETS_H_
#define WITS_CORE_OPTIONS_TARGETS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "core/expr/compiler.h"
#include "core/expr/program.h"
#include "core/facts/spatial_index.h"
#include "core/options/spec.h"

namespace wits {

using PoolId = uint32_t;

// One entity, or else one place. An event's fact may be either.
struct Aim {
  bool operator==(const Aim&) const = default;

  NodeId entity = kFalseNode;
  NodeId place = kNoIndex;  // A kPosition.
};

// What an option may be aimed at: the nearest `most` of a set, whose owner is
// `aim.entity`; or just `aim`; or a ring of places around that.
struct Targets {
  bool operator==(const Targets&) const = default;

  bool is_single() const {
    return set.kind == SetRef::Kind::kSingle && ring.empty();
  }
  bool is_set() const { return set.kind != SetRef::Kind::kSingle; }

  Aim aim;
  SetRef set;
  NodeId where = kTrueNode;
  uint32_t most = 0;
  // For a set: those that so many of the pool hold do not count towards `most`.
  uint32_t claim = 0;
  PoolId pool = kNoIndex;

  std::vector<Position> ring;  // From its centre.
  float near = 0;              // Two places that are nearer than this are one.
  // The place is one that is stored, and the order moves on when it changes.
  bool follows = false;
};

inline bool AreOnePlace(const Position& a, const Position& b, float near) {
  return a == b || Distance(a, b) < near;
}

// These leave events loose. After a mistake they still give something.
std::optional<Targets> CompileTargets(const OptionSpec& spec,
                                      const ExprSite& site,
                                      ExprCompiler& compiler);
// Of a set it is the nearest member.
Aim CompileAim(const SelectionSpec& spec, const ExprSite& site,
               ExprCompiler& compiler);

// What expressions take `target` for.
FactType TypeOf(const Aim& aim);
// Whether there is such a target, or while an option runs still is.
NodeId AimExists(const Aim& aim, ExprBuilder& builder);
NodeId KeepsTarget(const Targets& targets, ExprBuilder& builder);

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_TARGETS_H_
