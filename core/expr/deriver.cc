#include "core/expr/deriver.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_set.h"

#include "core/base/hash.h"
#include "core/expr/time_kernels.h"
#include "core/facts/fact_archive.h"

namespace wits {
namespace {

bool HasHistory(const Derivation& derivation) {
  return derivation.kind == Derivation::Kind::kRate ||
         derivation.kind == Derivation::Kind::kSince ||
         derivation.kind == Derivation::Kind::kChanged;
}

bool EndsStage(const Derivation& derivation) {
  return derivation.kind == Derivation::Kind::kGroupCount ||
         derivation.kind == Derivation::Kind::kIntegrate ||
         derivation.kind == Derivation::Kind::kRelation;
}

bool IsLast(const Derivation& derivation) {
  return derivation.kind == Derivation::Kind::kLast;
}

// Whether `root`, or a node that it reads, is one for which `test` holds.
bool ReadsAny(const ExprProgram& program, NodeId root,
              absl::FunctionRef<bool(const Node&)> test) {
  std::vector<NodeId> pending = {root};
  absl::flat_hash_set<NodeId> seen = {root};
  while (!pending.empty()) {
    const Node& node = program.nodes[pending.back()];
    pending.pop_back();
    if (test(node)) return true;
    for (const NodeId input : node.inputs) {
      if (seen.insert(input).second) pending.push_back(input);
    }
  }
  return false;
}

// Whether `root` may read one of `facts` from any row but the lane's own.
bool ReadsAcrossRows(const ExprProgram& program, NodeId root,
                     const absl::flat_hash_set<FactId>& facts) {
  return ReadsAny(program, root, [&](const Node& node) {
    const bool elsewhere =
        node.op == Op::kLoadWorld ||
        (node.op == Op::kLoad && node.inputs[0] != kSelfNode);
    return (elsewhere && facts.contains(node.index)) ||
           node.op == Op::kCriterion;
  });
}

bool ReadsMemory(const ExprProgram& program, NodeId root,
                 const Schema& schema) {
  return ReadsAny(program, root, [&](const Node& node) {
    const bool loads = node.op == Op::kLoad || node.op == Op::kLoadWorld;
    return (loads && schema.fact(node.index).writer == Writer::kMemory) ||
           node.op == Op::kRelation || node.op == Op::kAge ||
           node.set.kind == SetRef::Kind::kKnown;
  });
}

}  // namespace

Deriver::Deriver(const ExprProgram& program, Batch& batch)
    : program_(program),
      batch_(batch),
      facts_(batch.scene().facts),
      clock_(batch.scene().clock),
      histories_(program.derivations.size()) {
  FindStages();
  Admit({});
}

bool Deriver::IsOfWorld(const Derivation& derivation) const {
  return derivation.kind != Derivation::Kind::kRelation &&
         facts_.schema().fact(derivation.fact).scope == Scope::kWorld;
}

void Deriver::Admit(std::span<const Row> added) {
  const Roster& roster = facts_.roster();
  speeds_.resize(roster.row_count() + kColumnPadding);
  added_.assign(added.begin(), added.end());
  for (size_t i = 0; i < histories_.size(); ++i) {
    const Derivation& derivation = program_.derivations[i];
    if (!HasHistory(derivation)) continue;
    const bool of_world = IsOfWorld(derivation);
    const Row rows = of_world ? kFirstEntityRow : roster.row_count();
    histories_[i].resize(rows + kColumnPadding, kNoHistory);
    if (of_world) continue;
    for (const Row row : added) histories_[i][row] = kNoHistory;
  }
}

// Stages end where all rows must be finished before the next derivation.
void Deriver::FindStages() {
  absl::flat_hash_set<FactId> unfinished;
  for (size_t i = 0; i < program_.derivations.size(); ++i) {
    const Derivation& derivation = program_.derivations[i];
    if (i > 0 &&
        (EndsStage(program_.derivations[i - 1]) ||
         IsOfWorld(derivation) != IsOfWorld(program_.derivations[i - 1]) ||
         derivation.kind == Derivation::Kind::kRelation ||
         ReadsAcrossRows(program_, derivation.input, unfinished) ||
         ReadsAcrossRows(program_, derivation.condition, unfinished))) {
      stage_ends_.push_back(i);
      unfinished.clear();
    }
    unfinished.insert(derivation.fact);
    if (derivation.kind == Derivation::Kind::kGroupCount &&
        ReadsMemory(program_, derivation.input, facts_.schema())) {
      counts_of_memory_.push_back(i);
    }
  }
  if (!unfinished.empty()) stage_ends_.push_back(program_.derivations.size());
}

void Deriver::Derive() {
  size_t begin = 0;
  for (const size_t end : stage_ends_) RunStage(std::exchange(begin, end), end);
}

void Deriver::Recount() {
  for (const size_t derivation : counts_of_memory_)
    RunStage(derivation, derivation + 1);
}

void Deriver::RunStage(size_t begin, size_t end) {
  const Derivation& last = program_.derivations[end - 1];
  if (last.kind == Derivation::Kind::kRelation)
    return relations_.Update(last.fact);
  const bool of_world = IsOfWorld(last);
  const Row first_row = of_world ? kWorldRow : kFirstEntityRow;
  const Row end_row = of_world ? kFirstEntityRow : facts_.roster().row_count();
  for (Row first = first_row; first < end_row; first += kBatchSize) {
    if (!batch_.scene().sets.work().MayGoOn()) return;
    batch_.ResetToRange(first, std::min<size_t>(kBatchSize, end_row - first));
    for (size_t i = begin; i < end; ++i) {
      Run(program_.derivations[i], histories_[i], first);
    }
  }
  if (last.kind == Derivation::Kind::kGroupCount) {
    CountInGroups(last.fact);
  } else if (last.kind == Derivation::Kind::kIntegrate) {
    Advance(last.fact, first_row, end_row);
  }
}

void Deriver::Run(const Derivation& derivation, History& history, Row first) {
  float* const out = facts_.computed_column(derivation.fact) + first;
  const FactInfo& info = facts_.schema().fact(derivation.fact);
  const float* const input = batch_.Evaluate(derivation.input);
  const size_t count = batch_.size();
  switch (derivation.kind) {
    case Derivation::Kind::kAssign:
      return Clamp(input, info.low, info.high, count, out);
    case Derivation::Kind::kGroupCount:
      return ApplyBinary(Op::kAnd, input, facts_.column(kAlive) + first, count,
                         out);
    case Derivation::Kind::kIntegrate:
      // No value changes until every speed is known, as one may read another's.
      std::copy_n(input, count, &speeds_[first]);
      return;
    case Derivation::Kind::kRate:
      return SmoothRates(input, clock_.elapsed, derivation.window, count,
                         &history[first], out);
    case Derivation::Kind::kSince:
      return TimeSince(input, clock_.now, count, &history[first], out);
    case Derivation::Kind::kChanged:
      return Changed(derivation, &history[first], out);
    case Derivation::Kind::kLast:
      return Remember(derivation);
    case Derivation::Kind::kRelation:
      return;
  }
}

// Its column is its history, so an entity is kept by its id as in any fact.
void Deriver::Remember(const Derivation& derivation) {
  const float* const input = batch_.Evaluate(derivation.input);
  const Roster& roster = facts_.roster();
  const LaneSet lanes = batch_.Where(derivation.condition);
  const LaneSet known =
      lanes & Compare(Op::kEqual, input, input, batch_.size());
  const Row first = batch_.self(0);
  const auto each = [&](const LaneSet& some, auto write) {
    for (const size_t lane : some) {
      const auto row = static_cast<Row>(first + lane);
      if (row == kWorldRow || roster.id(row) != 0) write(row, input[lane]);
    }
  };
  const FactId fact = derivation.fact;
  each(lanes - known, [&](Row row, float) { facts_.Reset(row, fact); });
  if (derivation.input_type == FactType::kEntity) {
    return each(known, [&](Row row, float entity) {
      facts_.SetEntity(row, fact, roster.id(ToIndex(entity)));
    });
  }
  each(known, [cells = facts_.cells(fact)](Row row, float value) {
    constexpr float kMost = std::numeric_limits<float>::max();
    cells.Set(row, std::clamp(value, -kMost, kMost));
  });
}

void Deriver::Advance(FactId fact, Row first, Row end) {
  const Roster& roster = facts_.roster();
  // For these no time has passed.
  for (const std::span<const Row> rows :
       {std::span<const Row>(added_), roster.removed(), roster.free()}) {
    for (const Row row : rows) speeds_[row] = 0;
  }
  const FactInfo& info = facts_.schema().fact(fact);
  const auto [values, written] = facts_.cells(fact);
  Integrate(&speeds_[first], clock_.elapsed, info.low, info.high, end - first,
            values + first, written + first);
}

void Deriver::Changed(const Derivation& derivation, uint64_t* last,
                      float* out) {
  const float* const input = batch_.Evaluate(derivation.input);
  const FactType type = derivation.input_type;
  if (type != FactType::kEntity && type != FactType::kSymbol) {
    return NoteChanges(input, batch_.size(), last, out);
  }
  // Rows and symbol ids differ after a load, so what they stand for is
  // compared.
  const auto fingerprint = [&](float value) -> uint64_t {
    if (type == FactType::kEntity) {
      return Mix(facts_.roster().id(ToIndex(value)));
    }
    if (std::isnan(value)) return kNoHistory - 1;
    return HashIgnoringCase(facts_.symbols().Text(ToIndex(value)));
  };
  for (size_t i = 0; i < batch_.size(); ++i) {
    const uint64_t now = fingerprint(input[i]);
    out[i] = last[i] != kNoHistory && last[i] != now ? 1 : 0;
    last[i] = now;
  }
}

// Turns each row's 0 or 1 into the sum of the others of its group.
void Deriver::CountInGroups(FactId fact) {
  const std::span<const GroupId> groups = facts_.roster().group_ids();
  float* const column = facts_.computed_column(fact);
  // A group's count is at its id plus one, which makes kNoIndex the first.
  group_counts_.assign(facts_.roster().groups().size() + 1, 0);
  int* const counts = group_counts_.data();
  for (size_t row = kFirstEntityRow; row < groups.size(); ++row) {
    counts[groups[row] + 1] += static_cast<int>(column[row]);
  }
  counts[0] = 0;
  for (size_t row = kFirstEntityRow; row < groups.size(); ++row) {
    const int others = counts[groups[row] + 1] - static_cast<int>(column[row]);
    column[row] = static_cast<float>(std::max(others, 0));
  }
}

void Deriver::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  out.PutCount(std::ranges::count_if(program_.derivations, HasHistory));
  for (size_t i = 0; i < histories_.size(); ++i) {
    const Derivation& derivation = program_.derivations[i];
    if (!HasHistory(derivation)) continue;
    const std::span<const Row> rows =
        IsOfWorld(derivation) ? std::span(&kWorldRow, 1) : entities;
    out.Put<uint64_t>(derivation.signature);
    out.PutCount(rows.size());
    for (const Row row : rows) {
      PutRow(facts_.roster(), row, out);
      const float value = facts_.Get(row, derivation.fact);
      out.Put<uint64_t, float>(histories_[i][row],
                               std::isnan(value) ? 0 : value);
    }
  }
  SaveRemembered(entities, out);
}

void Deriver::SaveRemembered(std::span<const Row> entities,
                             ArchiveWriter& out) const {
  out.PutCount(std::ranges::count_if(program_.derivations, IsLast));
  for (const Derivation& derivation : program_.derivations) {
    if (!IsLast(derivation)) continue;
    const std::span<const Row> rows =
        IsOfWorld(derivation) ? std::span(&kWorldRow, 1) : entities;
    out.Put<uint64_t>(derivation.signature);
    SaveFact(facts_, derivation.fact, rows, out);
  }
}

void Deriver::LoadRemembered(CheckpointReader& in) {
  for (size_t trackers = in.GetCount(); trackers > 0 && in.ok(); --trackers) {
    const auto derivation = std::ranges::find(
        program_.derivations, in.Get<uint64_t>(), &Derivation::signature);
    const bool kept =
        derivation != program_.derivations.end() && IsLast(*derivation);
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      const Row row = GetRow(facts_.roster(), in);
      const Value value = in.GetValue();
      if (in.ok() && kept && IsOfWorld(*derivation) == (row == kWorldRow))
        facts_.Write(row, derivation->fact, value);
    }
  }
}

void Deriver::Load(CheckpointReader& in) {
  Admit({});
  for (size_t trackers = in.GetCount(); trackers > 0 && in.ok(); --trackers) {
    const auto derivation = std::ranges::find(
        program_.derivations, in.Get<uint64_t>(), &Derivation::signature);
    const auto index =
        static_cast<size_t>(derivation - program_.derivations.begin());
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      const Row row = GetRow(facts_.roster(), in);
      const auto history = in.Get<uint64_t>();
      const auto value = in.Get<float>();
      if (in.ok() && index < histories_.size() &&
          row + kColumnPadding < histories_[index].size()) {
        histories_[index][row] = history;
        facts_.computed_column(derivation->fact)[row] = value;
      }
    }
  }
  if (in.format() > 1) LoadRemembered(in);
}

size_t Deriver::bytes() const {
  size_t bytes = relations_.bytes();
  for (const History& history : histories_)
    bytes += history.size() * sizeof(uint64_t);
  return bytes;
}

}  // namespace wits
