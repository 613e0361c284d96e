#include "core/expr/event_binder.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"

#include "core/facts/event_board.h"

namespace wits {
namespace {

bool IsLooseFact(const Node& node) {
  return node.op == Op::kEventFact && node.inputs[0] == kFalseNode;
}

}  // namespace

bool EventBinder::Has(NodeId node, Trait trait) {
  while (traits_.size() <= node) {
    traits_.push_back(TraitsOf(builder_.node(traits_.size())));
  }
  return (traits_[node] & trait) != 0;
}

uint8_t EventBinder::TraitsOf(const Node& node) const {
  if (node.op == Op::kConstant) return 0;
  if (node.op == Op::kEvent) return kNames | kFleeting;
  if (IsLooseFact(node)) return kLoose | kNeeds | kFleeting;
  const auto [a, b, c] = node.inputs;
  const uint8_t any = traits_[a] | traits_[b] | traits_[c];
  const uint8_t inherited = any & (kLoose | kFleeting | kReadsKept);
  switch (node.op) {
    case Op::kAnd:
      return any;
    case Op::kOr:
      return inherited | (traits_[a] & traits_[b]);
    case Op::kNot:
      return inherited;
    case Op::kFirstEvent:
      return inherited | kFleeting;
    case Op::kKeptEvent:
      return kReadsKept;
    case Op::kLoad:
    case Op::kLoadWorld:
      if (fleeting_facts_.contains(node.index))
        return inherited | kFleeting | ((any & kLoose) != 0 ? kNeeds : 0);
      [[fallthrough]];
    default:
      return inherited | ((any & kLoose) != 0 ? kNeeds : 0);
  }
}

NodeId EventBinder::BindValue(NodeId value, NodeId given) {
  value = BindNamed(value, given);
  std::vector<NodeId> facts;
  ListFacts(value, facts);
  if (facts.empty()) return value;
  return Substitute(value, OrElse(given, Carrying(facts)));
}

NodeId EventBinder::BindCondition(NodeId condition, NodeId given) {
  return BindUnnamed(BindNamed(condition, given), given);
}

NodeId EventBinder::Pin(NodeId condition, std::span<const NodeId> facts,
                        NodeId event) {
  if (facts.empty() || !Has(condition, kLoose)) return condition;
  const auto is_pinned = [&](const Node& node) {
    return std::ranges::any_of(facts, [&](NodeId fact) {
      return SameName()(builder_.TextOf(node),
                        builder_.TextOf(builder_.node(fact)));
    });
  };
  return builder_.Rewrite(condition, [&](NodeId id) -> std::optional<NodeId> {
    const Node node = builder_.node(id);
    if (!Has(id, kLoose) || NamesEvent(id)) return id;
    if (node.op == Op::kIf && NamesEvent(node.inputs[0])) return id;
    if (!IsLooseFact(node)) return std::nullopt;
    return is_pinned(node) ? builder_.WithInputs(id, {event}) : id;
  });
}

// Leaves loose only the facts for which no event is named.
NodeId EventBinder::BindNamed(NodeId node, NodeId given) {
  if (!Has(node, kLoose)) return node;
  if (const auto known = named_.find({node, given}); known != named_.end())
    return known->second;
  const NodeId bound =
      builder_.Rewrite(node, [&](NodeId id) -> std::optional<NodeId> {
        if (!Has(id, kLoose)) return id;
        const Node met = builder_.node(id);
        const auto [a, b, c] = met.inputs;
        if (met.op == Op::kIf && NamesEvent(a)) {
          return builder_.WithInputs(
              id, {BindCondition(a, given),
                   Substitute(BindNamed(b, given), EventOf(a, given)),
                   BindNamed(c, given)});
        }
        if (met.op != Op::kAnd || !NamesEvent(id)) return std::nullopt;
        const std::vector<NodeId> chain = builder_.Operands(id, Op::kAnd);
        // The parts that need no search come first, and mostly spare it.
        NodeId all = kTrueNode;
        for (const NodeId part : chain) {
          if (NamesEvent(part) || !Has(BindNamed(part, given), kLoose))
            all = builder_.And(all, BindNamed(part, given));
        }
        for (const Clause& clause : ClausesOf(chain)) {
          if (clause.readers.empty()) continue;
          all = builder_.And(all, Meets(clause, Pick(clause, given), given));
        }
        return all;
      });
  return named_[{node, given}] = bound;
}

NodeId EventBinder::BindUnnamed(NodeId condition, NodeId given) {
  if (!Has(condition, kLoose)) return condition;
  return builder_.Rewrite(condition, [&](NodeId id) -> std::optional<NodeId> {
    if (!Has(id, kLoose)) return id;
    if (!Has(id, kNeeds)) return std::nullopt;
    return Substitute(id, Pick({.readers = {id}}, given));
  });
}

NodeId EventBinder::Substitute(NodeId node, NodeId event) {
  return builder_.Rewrite(node, [&](NodeId id) -> std::optional<NodeId> {
    if (!Has(id, kLoose)) return id;
    if (!IsLooseFact(builder_.node(id))) return std::nullopt;
    return builder_.WithInputs(id, {event});
  });
}

// Namers with no reader between them share their readers.
std::vector<EventBinder::Clause> EventBinder::ClausesOf(
    std::span<const NodeId> chain) {
  std::vector<Clause> clauses(1);
  for (const NodeId part : chain) {
    if (NamesEvent(part)) {
      if (!clauses.back().namers.empty() && !clauses.back().readers.empty())
        clauses.emplace_back();
      clauses.back().namers.push_back(part);
    } else if (Has(BindNamed(part, kNoEventNode), kLoose)) {
      clauses.back().readers.push_back(part);
    }
  }
  return clauses;
}

// The event that the clause is about: the first that meets it, or else the
// first of its kind, whose facts an explanation can then show.
NodeId EventBinder::Pick(const Clause& clause, NodeId given) {
  std::vector<NodeId> facts;
  for (const NodeId reader : clause.readers)
    ListFacts(BindNamed(reader, given), facts);
  const auto of_its_kind = [&](NodeId event) {
    if (clause.namers.empty()) return Carries(facts, event);
    NodeId any = kFalseNode;
    for (const NodeId namer : clause.namers)
      any = builder_.Or(any, MeetsNamer(namer, event, given, true));
    return any;
  };
  const NodeId kind = of_its_kind(Each());
  const NodeId found =
      OrElse(First(Meets(clause, Each(), given), kind), First(kTrueNode, kind));
  if (given == kNoEventNode || clause.namers.empty())
    return OrElse(given, found);
  return builder_.Apply(Op::kIf, of_its_kind(given), given, found);
}

NodeId EventBinder::Meets(const Clause& clause, NodeId event, NodeId given) {
  NodeId meets = clause.namers.empty() ? kTrueNode : kFalseNode;
  for (const NodeId namer : clause.namers)
    meets = builder_.Or(meets, MeetsNamer(namer, event, given, false));
  for (const NodeId reader : clause.readers)
    meets = builder_.And(meets, Substitute(BindNamed(reader, given), event));
  return meets;
}

NodeId EventBinder::MeetsNamer(NodeId namer, NodeId event, NodeId given,
                               bool name_only) {
  const Node node = builder_.node(namer);
  if (node.op == Op::kEvent) {
    return builder_.AddWithText({.op = Op::kEventIs, .inputs = {event}},
                                std::string(builder_.TextOf(node)));
  }
  NodeId meets = node.op == Op::kAnd ? kTrueNode : kFalseNode;
  bool named = false;
  for (const NodeId part : builder_.Operands(namer, node.op)) {
    if (node.op == Op::kOr) {
      meets = builder_.Or(meets, MeetsNamer(part, event, given, name_only));
    } else if (NamesEvent(part) && !std::exchange(named, true)) {
      meets = builder_.And(meets, MeetsNamer(part, event, given, name_only));
    } else if (!name_only) {
      meets = builder_.And(meets, Substitute(BindNamed(part, given), event));
    }
  }
  return meets;
}

NodeId EventBinder::EventOf(NodeId condition, NodeId given) {
  const Op op = builder_.node(condition).op;
  if (!IsFleeting(condition) || op == Op::kNot) return kNoEventNode;
  std::vector<NodeId> events;
  if (op == Op::kOr) {
    for (const NodeId part : builder_.Operands(condition, Op::kOr))
      events.push_back(EventOf(part, given));
    return Earliest(events);
  }
  const std::vector<NodeId> chain = builder_.Operands(condition, Op::kAnd);
  const NodeId rest = BindNamed(condition, given);
  if (NamesEvent(condition)) {
    events = {Pick(ClausesOf(chain).front(), given)};
  } else if (Has(rest, kNeeds)) {
    events = {Pick({.readers = {rest}}, given)};
  } else if (op == Op::kAnd) {
    for (const NodeId part : chain) events.push_back(EventOf(part, given));
  } else {
    events = {EventBehind(rest, given)};
  }
  const NodeId event = Earliest(events);
  if (event == kNoEventNode || op == Op::kEvent) return event;
  return builder_.Apply(Op::kIf, BindCondition(condition, given), event,
                        kNoEventNode);
}

// The event that a value was computed from, through derived facts too.
NodeId EventBinder::EventBehind(NodeId value, NodeId given) {
  std::vector<NodeId> events;
  absl::flat_hash_set<NodeId> seen;
  for (std::vector<NodeId> pending = {value}; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (!IsFleeting(id) || !seen.insert(id).second) continue;
    const Node node = builder_.node(id);
    if (node.op == Op::kEvent) {
      events.push_back(EventOf(id, given));
    } else if (node.op == Op::kEventFact || node.op == Op::kEventIs) {
      events.push_back(node.inputs[0]);
    } else if ((node.op == Op::kLoad || node.op == Op::kLoadWorld) &&
               fleeting_facts_.contains(node.index)) {
      events.push_back(EventOfFact(id));
    } else {
      pending.insert(pending.end(), node.inputs.begin(), node.inputs.end());
    }
  }
  return Earliest(events);
}

// Another entity's events cannot be read, so its fact counts as a change.
NodeId EventBinder::EventOfFact(NodeId load) {
  const Node node = builder_.node(load);
  const FleetingFact fact = fleeting_facts_.at(node.index);
  if (fact.event == kNoEventNode || node.inputs[0] != kSelfNode) {
    return builder_.Apply(Op::kIf, load, builder_.Constant(kChange),
                          kNoEventNode);
  }
  depth_ = std::max(depth_, fact.depth);
  return fact.event;
}

void EventBinder::NoteDerived(FactId fact, NodeId input, bool is_condition) {
  depth_ = 0;
  const NodeId event = is_condition
                           ? EventOf(input)
                           : EventBehind(BindValue(input), kNoEventNode);
  if (event == kNoEventNode) return;
  // Working out an event recurses through every fact on the way to it.
  constexpr int kMostDepth = 8;
  fleeting_facts_[fact] =
      depth_ < kMostDepth ? FleetingFact{event, depth_ + 1} : FleetingFact();
}

void EventBinder::ListFacts(NodeId node, std::vector<NodeId>& facts) {
  if (!Has(node, kLoose)) return;
  absl::flat_hash_set<NodeId> seen(facts.begin(), facts.end());
  for (std::vector<NodeId> pending = {node}; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (!Has(id, kLoose) || !seen.insert(id).second) continue;
    const Node& met = builder_.node(id);
    if (IsLooseFact(met)) facts.push_back(id);
    pending.insert(pending.end(), met.inputs.begin(), met.inputs.end());
  }
}

NodeId EventBinder::Carries(std::span<const NodeId> facts, NodeId event) {
  NodeId any = kFalseNode;
  for (const NodeId fact : facts) {
    const std::string name(builder_.TextOf(builder_.node(fact)));
    any = builder_.Or(any, builder_.AddWithText(
                               {.op = Op::kEventHas, .inputs = {event}}, name));
  }
  return any;
}

NodeId EventBinder::Carrying(std::span<const NodeId> facts, NodeId given) {
  if (facts.empty()) return kNoEventNode;
  const NodeId first = First(kTrueNode, Carries(facts, Each()));
  if (given == kNoEventNode) return first;
  return builder_.Apply(Op::kIf, Carries(facts, given), given, first);
}

NodeId EventBinder::Each() { return builder_.Add({.op = Op::kEachEvent}, 0); }

NodeId EventBinder::Kept(Keeper keeper) {
  const auto index = static_cast<uint32_t>(keeper);
  return builder_.Add({.op = Op::kKeptEvent, .index = index}, index);
}

NodeId EventBinder::First(NodeId test, NodeId kind) {
  return builder_.Apply(Op::kFirstEvent, test == kind ? kTrueNode : test, kind);
}

NodeId EventBinder::Exists(NodeId event) {
  return builder_.Apply(Op::kLess, event, kNoEventNode);
}

NodeId EventBinder::OrElse(NodeId event, NodeId other) {
  if (event == kNoEventNode || event == other) return other;
  if (other == kNoEventNode) return event;
  const NodeId is_real =
      builder_.Apply(Op::kLess, event, builder_.Constant(kChange));
  return builder_.Apply(Op::kIf, is_real, event, other);
}

// In halves, as a long list of triggers would be too deep to evaluate.
NodeId EventBinder::Earliest(std::span<const NodeId> events) {
  if (events.size() <= 1) return events.empty() ? kNoEventNode : events[0];
  const NodeId a = Earliest(events.first(events.size() / 2));
  const NodeId b = Earliest(events.subspan(events.size() / 2));
  if (a == kNoEventNode || a == b) return b;
  return b == kNoEventNode ? a : builder_.Apply(Op::kMin, a, b);
}

}  // namespace wits
