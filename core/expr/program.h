#ifndef WITS_CORE_EXPR_PROGRAM_H_
#define WITS_CORE_EXPR_PROGRAM_H_

#include <array>
#include <cstdint>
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
};

// One operation. Equal subexpressions share a node across the whole pack.
struct Node {
  Op op = Op::kConstant;
  FactType type = FactType::kNumber;
  bool uses_target = false;
  std::array<NodeId, 3> inputs{};  // a, b and c.
  uint32_t index = 0;
  float value = 0;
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
  };

  Kind kind = Kind::kAssign;
  FactId fact = kNoIndex;
  NodeId input = kFalseNode;
  FactType input_type = FactType::kNumber;
  Seconds window = 0;
  uint64_t signature = 0;  // What its history is saved under.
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
};

// A compiled expression. For a set, `node` gives its owner.
struct Expr {
  NodeId node = kFalseNode;
  FactType type = FactType::kBool;
  SetRef set;
  FactId fact = kNoIndex;  // If it does nothing but read one.
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_PROGRAM_H_
