#ifndef WITS_CORE_EXPR_EVENT_BINDER_H_
#define WITS_CORE_EXPR_EVENT_BINDER_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/expr/builder.h"
#include "core/facts/kept_events.h"

namespace wits {

// An entity may have several events in a tick. The type checker leaves each
// `event.X` *loose*, and this says which event it reads.
//
// In a chain of `and` it reads the first event that meets the whole chain,
// among those that the nearest `event('name')` before it names; the same goes
// for the first branch of an `if`. Where an event is *given*, such as the one
// that led to a state, it is read in place of any other of its name, and
// wherever none is named. Events are nodes here; kNoEventNode is none.
class EventBinder {
 public:
  // `builder` must outlive the binder.
  explicit EventBinder(ExprBuilder& builder) : builder_(builder) {}

  // These two return a node with nothing loose.
  NodeId BindValue(NodeId value, NodeId given = kNoEventNode);
  NodeId BindCondition(NodeId condition, NodeId given = kNoEventNode);
  // Binds to `event` only those of `facts` for which the condition names none.
  NodeId Pin(NodeId condition, std::span<const NodeId> facts, NodeId event);

  // The event by which a loose condition holds: none if it does not, or would
  // in any tick; kChange if it holds by `changed`.
  NodeId EventOf(NodeId condition, NodeId given = kNoEventNode);
  // `given` if it has one of the loose `facts`, else the first event that has.
  NodeId Carrying(std::span<const NodeId> facts, NodeId given = kNoEventNode);
  NodeId Any() { return First(kTrueNode, kTrueNode); }
  NodeId Kept(Keeper keeper);
  NodeId OrElse(NodeId event, NodeId other);
  NodeId Exists(NodeId event);

  // Appends the loose facts that `node` reads.
  void ListFacts(NodeId node, std::vector<NodeId>& facts);
  // Whether it can be true, or have its value, for just one tick.
  bool IsFleeting(NodeId node) { return Has(node, kFleeting); }
  bool ReadsKept(NodeId node) { return Has(node, kReadsKept); }
  // Whether it can only hold by an event that it names.
  bool NamesEvent(NodeId condition) { return Has(condition, kNames); }

  // For a fact that is derived from a loose `input`, and for the column of a
  // `changed`. Call before anything reads the fact.
  void NoteDerived(FactId fact, NodeId input, bool is_condition);
  void NoteChange(FactId fact) { fleeting_facts_[fact] = {}; }

 private:
  enum Trait : uint8_t {
    kLoose = 1,
    kNames = 2,
    kNeeds = 4,  // As a condition, it is about some event.
    kFleeting = 8,
    kReadsKept = 16,
  };
  // The parts of a chain that are about one event.
  struct Clause {
    std::vector<NodeId> namers;
    std::vector<NodeId> readers;
  };
  struct FleetingFact {
    NodeId event = kNoEventNode;  // None for a bool that is its own change.
    int depth = 0;                // Of the facts that `event` goes through.
  };

  bool Has(NodeId node, Trait trait);
  uint8_t TraitsOf(const Node& node) const;

  NodeId BindNamed(NodeId node, NodeId given);
  NodeId BindUnnamed(NodeId condition, NodeId given);
  NodeId Substitute(NodeId node, NodeId event);
  std::vector<Clause> ClausesOf(std::span<const NodeId> chain);
  NodeId Pick(const Clause& clause, NodeId given);
  NodeId Meets(const Clause& clause, NodeId event, NodeId given);
  NodeId MeetsNamer(NodeId namer, NodeId event, NodeId given, bool name_only);
  NodeId Carries(std::span<const NodeId> facts, NodeId event);
  NodeId EventBehind(NodeId value, NodeId given);
  NodeId EventOfFact(NodeId load);

  NodeId Each();
  NodeId First(NodeId test, NodeId kind);
  NodeId Earliest(std::span<const NodeId> events);

  ExprBuilder& builder_;
  std::vector<uint8_t> traits_;  // By node, as far as they were asked for.
  // What BindNamed gave, by its arguments. Nested chains ask again and again.
  absl::flat_hash_map<std::pair<NodeId, NodeId>, NodeId> named_;
  absl::flat_hash_map<FactId, FleetingFact> fleeting_facts_;
  int depth_ = 0;  // The deepest fact that EventOfFact has gone through.
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_EVENT_BINDER_H_
