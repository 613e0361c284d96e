// The part of ExprTracer that finds the facts which why-not may change.

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/explain/expr_tracer.h"
#include "core/facts/spatial_index.h"
#include "core/facts/values.h"

namespace wits {
namespace {

constexpr size_t kMostLevers = 48;
constexpr size_t kMostValues = 16;
constexpr size_t kEntitiesToTry = 6;
constexpr size_t kMembersToFollow = 4;
// Through sets, one entity's derived facts can lead to everyone else's.
constexpr size_t kMostFollowed = 10'000;

std::vector<EntityId> Neighbours(const FactTable& facts, Row of) {
  SpatialIndex living;
  living.AddAllLiving(facts);
  std::vector<Row> rows;
  living.Find(
      {.from = PositionOf(facts, of), .except = of, .most = kEntitiesToTry},
      rows);
  facts.roster().SortById(rows);
  std::vector<EntityId> ids(rows.size());
  std::ranges::transform(rows, ids.begin(),
                         [&](Row row) { return facts.roster().id(row); });
  return ids;
}

// The position whose y or z a column holds, or else the column itself.
FactId WholeOf(FactId column, const Schema& schema) {
  if (!schema.fact(column).name.empty()) return column;
  for (FactId fact = 0; fact < column; ++fact) {
    const FactId y = schema.fact(fact).y_column;
    if (y != kNoIndex && (column == y || column == y + 1)) return fact;
  }
  return column;
}

// Where entities stand, and points beyond each distance that may be meant.
std::vector<Position> PlacesToTry(const FactTable& facts, Row self,
                                  const std::vector<float>& constants) {
  const Position here = PositionOf(facts, self);
  std::vector<Position> places = {here};
  for (const EntityId id : Neighbours(facts, self))
    places.push_back(PositionOf(facts, facts.roster().Find(id)));
  for (const float constant : constants) {
    for (const size_t axis : {size_t{0}, facts.schema().ground_axis()})
      places.emplace_back(here)[axis] += 2 * constant;
  }
  std::erase_if(places, [](const Position& at) { return !IsKnown(at); });
  return places;
}

}  // namespace

void AddLever(Explanation::Lever lever,
              std::vector<Explanation::Lever>& levers) {
  const auto same =
      std::ranges::find_if(levers, [&](const Explanation::Lever& each) {
        return each.fact.id == lever.fact.id &&
               EqualsIgnoringCase(each.fact.name, lever.fact.name);
      });
  if (same == levers.end()) {
    if (levers.size() < kMostLevers) levers.push_back(std::move(lever));
    return;
  }
  for (Value& value : lever.values) {
    if (same->values.size() < 2 * kMostValues &&
        std::ranges::count(same->values, value) == 0) {
      same->values.push_back(std::move(value));
    }
  }
}

void ExprTracer::AddLevers(NodeId node, Levers& levers) {
  Walk walk{.enters_sets = true};
  Visit(batch_, node, walk, {});
  Follow(std::move(walk), levers);
}

void ExprTracer::AddLevers(Row row, FactId fact, Levers& levers) {
  Follow({.enters_sets = true, .reads = {{row, fact}}}, levers);
}

void ExprTracer::AddLevers(const Expr& set, NodeId test, Levers& levers) {
  Walk walk{.enters_sets = true};
  Visit(batch_, set.node, walk, {});
  EnterSet(batch_, set.set, batch_.RowsOf(set.node)[0], {set.where, test},
           walk);
  Follow(std::move(walk), levers);
}

void ExprTracer::EnterSet(Batch& batch, SetRef set, Row owner,
                          std::initializer_list<NodeId> bodies, Walk& walk) {
  if (owner == kNobody) return;
  std::vector<Row> members;
  batch.scene().sets.AppendMembers(set, owner, self_, kMembersToFollow,
                                   members);
  facts_.roster().SortById(members);
  for (const Row member : members) VisitAbout(batch, member, bodies, walk);

  if (set.kind == SetRef::Kind::kList) walk.reads.push_back({owner, set.index});
  if (set.kind == SetRef::Kind::kSingle) walk.reads.push_back({owner, kAlive});
  if (set.kind == SetRef::Kind::kKnown)
    walk.held.push_back({set.index, owner, kNobody});
  if (set.kind == SetRef::Kind::kSearch && owner != kWorldRow) {
    const auto across = static_cast<FactId>(facts_.schema().ground_axis());
    walk.reads.insert(walk.reads.end(), {{owner, kX}, {owner, kX + across}});
  }
}

void ExprTracer::Follow(Walk walk, Levers& levers) {
  const auto [self, target] = std::pair(self_, target_);
  const Schema& schema = facts_.schema();
  absl::flat_hash_set<std::pair<Row, FactId>> columns;
  absl::flat_hash_set<std::tuple<RelationId, Row, Row>> entries;
  std::vector<Read> sent;
  // Following either of the two lists may add to both.
  for (size_t next = 0, next_held = 0;
       sent.size() < kMostLevers &&
       columns.size() + entries.size() < kMostFollowed;) {
    if (next < walk.reads.size()) {
      Read read = walk.reads[next++];
      const FactId whole = WholeOf(read.fact, schema);
      const bool is_sent = schema.fact(whole).writer == Writer::kGame &&
                           !schema.fact(whole).name.empty();
      if (is_sent) read.fact = whole;
      if (!columns.emplace(read.row, read.fact).second) continue;
      if (is_sent) sent.push_back(read);
      FollowDerived(read, walk);
    } else if (next_held < walk.held.size()) {
      const Held held = walk.held[next_held++];
      if (entries.emplace(held.relation, held.holder, held.about).second)
        FollowRelation(held, walk);
    } else {
      break;
    }
  }
  Aim(self, target);
  for (const Read& read : sent)
    AddLever({Describe(read), ValuesToTry(read, walk)}, levers);
}

void ExprTracer::FollowDerived(const Read& read, Walk& walk) {
  const auto derivation =
      std::ranges::find_if(program_.derivations, [&](const Derivation& each) {
        return each.kind != Derivation::Kind::kRelation &&
               each.fact == read.fact;
      });
  if (derivation == program_.derivations.end()) return;
  std::vector<Row> subjects = {read.row};
  if (derivation->kind == Derivation::Kind::kGroupCount) {
    Aim(read.row);
    subjects = NearestOf({.node = kSelfNode}, kMembersToFollow);
  }
  for (const Row subject : subjects) {
    Aim(subject);
    walk.seen.clear();
    Visit(batch_, derivation->input, walk, {});
    if (derivation->condition != kTrueNode)
      Visit(batch_, derivation->condition, walk, {});
  }
}

// Only `each` can write an entry in the tick that is run again.
void ExprTracer::FollowRelation(const Held& held, Walk& walk) {
  const RelationRule& rule = program_.relations[held.relation];
  if (!rule.each || held.holder == kNobody) return;
  Aim(held.holder);
  walk.seen.clear();
  const Expr& each = *rule.each;
  Visit(batch_, each.node, walk, {});
  const Row owner = batch_.RowsOf(each.node)[0];
  if (held.about == kNobody)
    return EnterSet(batch_, each.set, owner, {each.where}, walk);
  VisitAbout(batch_, held.about, {each.where, rule.is}, walk);
  EnterSet(batch_, each.set, owner, {}, walk);
}

std::vector<Value> ExprTracer::ValuesToTry(const Read& read,
                                           const Walk& walk) const {
  const std::vector<float>& constants = walk.constants;
  const FactInfo& info = facts_.schema().fact(read.fact);
  std::vector<Value> values;
  const auto add = [&](Value value) {
    if (values.size() < kMostValues && std::ranges::count(values, value) == 0) {
      values.push_back(std::move(value));
    }
  };
  switch (info.type) {
    case FactType::kBool:
      return {!(facts_.Get(read.row, read.fact) > 0)};
    case FactType::kNumber:
      for (const float end : {info.low, info.high}) {
        if (end > -kHuge && end < kHuge) add(Widen(end));
      }
      for (const float constant : constants) {
        if (constant >= info.low && constant <= info.high) add(Widen(constant));
      }
      break;
    case FactType::kSymbol:
      for (const SymbolId symbol : info.symbols)
        add(facts_.schema().symbols()[symbol]);
      for (const float constant :
           info.symbols.empty() ? constants : std::vector<float>()) {
        if (constant < static_cast<float>(facts_.schema().symbols().size())) {
          add(facts_.schema().symbols()[ToIndex(constant)]);
        }
      }
      break;
    case FactType::kEntity:
    case FactType::kEntities: {
      add({});
      std::vector<EntityId> ids = Neighbours(facts_, read.row);
      for (const Held& held : walk.held) ids.push_back(IdOf(held.about));
      std::erase(ids, 0);
      for (const EntityId id : ids)
        add(info.type == FactType::kEntity ? EntityValue(id) : std::vector{id});
      break;
    }
    case FactType::kPosition:
      add({});
      for (const Position& at : PlacesToTry(facts_, self_, constants)) add(at);
      break;
  }
  return values;
}

}  // namespace wits
