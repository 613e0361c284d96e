#ifndef WITS_CORE_EXPR_PROGRAM_H_
#define WITS_CORE_EXPR_PROGRAM_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/clock.h"
#include "core/facts/schema.h"
#include "core/facts/sets.h"

namespace wits {

using NodeId = uint32_t;

// Nodes that every program starts with.
enum FixedNode : NodeId {
  kFalseNode,
  kTrueNode,
  kSelfNode,
  kTargetNode,
  kOtherNode,
  kNoEventNode
};

// Saved sessions hold hashes of these numbers: add to the end only.
enum class Op : uint8_t {
  kConstant,
  kSelf,
  kTarget,
  kOther,
  kLoad,       // Fact `index` of entity a.
  kLoadWorld,  // World fact `index`.
  kTime,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMin,
  kMax,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kEqual,
  kNotEqual,
  kAnd,
  kOr,
  kNot,
  kAbs,
  kSqrt,
  kIf,
  kFold,        // Symbol a, whatever its letter case.
  kChance,      // True with probability a; the signature keys the draw.
  kEvent,       // Whether there is an event named by text `index`.
  kEventFact,   // Event a's fact named by text `index`, read as `type`.
  kCriterion,   // Whether script criterion `index` matches.
  kCount,       // How many of a's `set` meet condition b.
  kIn,          // Whether entity b is in a's `set`.
  kEventIs,     // Whether event a is named by text `index`.
  kEventHas,    // Whether it has the fact named by text `index`.
  kFirstEvent,  // The first that meets a and b; b is the same for like signals.
  kEachEvent,   // Within those two: the event being tested.
  kKeptEvent,   // The one that Keeper `index` holds.
  kPosition,    // Only holds a, b and c together, as x, y and z.
  kModulo,
  kFloor,
  kBearing,  // Of the offset (a, b).
  // These are over those of a's `set` that meet condition b. All but the last
  // are of the number c, and pass over members for which that is unknown.
  kSum,
  kLeast,
  kMost,
  kBest,
  kNearest,
  kNext,      // The member after b in a's list `index`.
  kRelation,  // Axis `value` of what a holds about b in `index`, or else c.
  kAge,       // The time since that was written.
  kRandom,  // Keyed by the signature and by a; by `other` too if `value` is 1.
};

// Whether inputs b and c are about each member of a set, as `other`. Such a
// node's `index` is the text that names it in a refusal.
inline bool IsOverSet(Op op) {
  return op == Op::kCount || (op >= Op::kSum && op <= Op::kNearest);
}

// One operation. Equal subexpressions share a node across the whole pack.
struct Node {
  Op op = Op::kConstant;
  FactType type = FactType::kNumber;
  bool uses_target = false;
  bool uses_other = false;         // One that it does not go through itself.
  std::array<NodeId, 3> inputs{};  // a, b and c.
  uint32_t index = 0;
  float value = 0;
  bool is_distance = false;  // GapsOf finds its parts.
  SetRef set;
  // Depends only on what the node computes, by name, so it survives pack edits.
  uint64_t signature = 0;
};

// A column that is computed each tick, before any decision.
struct Derivation {
  enum class Kind : uint8_t {
    kAssign,
    kIntegrate,
    kRate,
    kSince,
    kChanged,
    kGroupCount,  // For how many others of the group `input` holds.
    kLast,        // What `input` was when `condition` last held.
    kRelation,    // No column: `fact` is the RelationId to bring up to date.
  };

  Kind kind = Kind::kAssign;
  FactId fact = kNoIndex;
  NodeId input = kFalseNode;
  NodeId condition = kTrueNode;
  FactType input_type = FactType::kNumber;
  Seconds window = 0;
  uint64_t signature = 0;  // What its history is saved under.
};

// A compiled expression. For a set, `node` gives its owner. For a position it
// is a kPosition.
struct Expr {
  NodeId node = kFalseNode;
  FactType type = FactType::kBool;
  SetRef set;
  FactId fact = kNoIndex;    // If it does nothing but read one.
  NodeId where = kTrueNode;  // What a set's members must meet, as `other`.
};

// A number that is fixed, or else worked out each time that it is needed.
struct Amount {
  bool varies() const { return node != kNoIndex; }
  bool may_be_positive() const { return varies() || fixed > 0; }

  double fixed = 0;
  NodeId node = kNoIndex;
};

// How a relation changes by itself. The nodes are about a holder and `other`.
struct RelationRule {
  NodeId initial = kNoIndex;
  std::optional<Expr> each;
  NodeId is = kNoIndex;
  NodeId per_second = kNoIndex;
  std::string text;  // Names it in a refusal.
};

// What expressions can ask about an NPC's orders. Each is a column, which the
// director fills as a tick begins.
enum class NpcColumn : uint8_t {
  kJob,  // One more than an index into ExprProgram::names, as is the next.
  kState,
  kTarget,
  kLeader,
  kOrder,  // These two key random(); see ExprSite::choosing.
  kRound,
};

// What `doing`, `in_state` and `active` may name.
struct NpcNames {
  NameTable jobs;
  NameTable states;
  NameTable arenas;
};

// Such as "count(group)" or "enemy.distance".
struct ShownTerm {
  std::string text;
  FactType type = FactType::kNumber;
};

// All the expressions of one pack. Immutable once the pack is compiled.
struct ExprProgram {
  std::vector<Node> nodes;
  std::vector<std::string> texts;
  // How the first expression that gave a node was written, for explanations.
  absl::flat_hash_map<NodeId, std::string> sources;
  // The parts of expressions whose values an explanation shows, besides facts.
  absl::flat_hash_map<NodeId, ShownTerm> terms;
  std::vector<Derivation> derivations;  // Each after those it reads.
  std::vector<RelationRule> relations;  // By RelationId.

  NpcNames names;
  // Only those that some expression reads. An arena's counts its active NPCs.
  std::map<NpcColumn, FactId> npc_columns;
  std::map<uint32_t, FactId> arena_columns;
  bool aims_at_places = false;
};

// If `root` is the square root of three squared differences: those.
inline std::optional<std::array<NodeId, 3>> GapsOf(const ExprProgram& program,
                                                   const Node& root) {
  const Node& sum = program.nodes[root.inputs[0]];
  const Node& first_two = program.nodes[sum.inputs[0]];
  if (root.op != Op::kSqrt || sum.op != Op::kAdd || first_two.op != Op::kAdd)
    return std::nullopt;
  std::array gaps = {first_two.inputs[0], first_two.inputs[1], sum.inputs[1]};
  for (NodeId& gap : gaps) {
    const Node& square = program.nodes[gap];
    gap = square.inputs[0];
    if (square.op != Op::kMultiply || gap != square.inputs[1] ||
        program.nodes[gap].op != Op::kSubtract)
      return std::nullopt;
  }
  return gaps;
}

}  // namespace wits

#endif  // WITS_CORE_EXPR_PROGRAM_H_
