#include "core/expr/deriver.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "absl/container/flat_hash_set.h"

#include "core/base/exact_math.h"
#include "core/base/hash.h"
#include "core/facts/fact_archive.h"

namespace wits {
namespace {

// As a double it is NaN, so no input or time has these bits.
constexpr uint64_t kNoHistory = UINT64_MAX;

// What `since` gives until its condition has held: about 32 years.
constexpr double kNeverHeld = 1e9;

bool HasHistory(const Derivation& derivation) {
  return derivation.kind == Derivation::Kind::kRate ||
         derivation.kind == Derivation::Kind::kSince ||
         derivation.kind == Derivation::Kind::kChanged;
}

bool EndsStage(const Derivation& derivation) {
  return derivation.kind == Derivation::Kind::kGroupCount ||
         derivation.kind == Derivation::Kind::kIntegrate;
}

// Whether `root` may read one of `facts` from any row but the lane's own.
bool ReadsAcrossRows(const ExprProgram& program, NodeId root,
                     const absl::flat_hash_set<FactId>& facts) {
  std::vector<NodeId> pending = {root};
  absl::flat_hash_set<NodeId> seen = {root};
  while (!pending.empty()) {
    const Node& node = program.nodes[pending.back()];
    pending.pop_back();
    const bool elsewhere =
        node.op == Op::kLoadWorld ||
        (node.op == Op::kLoad && node.inputs[0] != kSelfNode);
    if ((elsewhere && facts.contains(node.index)) ||
        node.op == Op::kCriterion) {
      return true;
    }
    for (const NodeId input : node.inputs) {
      if (seen.insert(input).second) pending.push_back(input);
    }
  }
  return false;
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
  return facts_.schema().fact(derivation.fact).scope == Scope::kWorld;
}

void Deriver::Admit(std::span<const Row> added) {
  const Roster& roster = facts_.roster();
  speeds_.resize(roster.row_count());
  is_new_.assign(roster.row_count(), 0);
  for (const Row row : added) is_new_[row] = 1;
  for (size_t i = 0; i < histories_.size(); ++i) {
    const Derivation& derivation = program_.derivations[i];
    if (!HasHistory(derivation)) continue;
    const bool of_world = IsOfWorld(derivation);
    histories_[i].resize(of_world ? kFirstEntityRow : roster.row_count(),
                         kNoHistory);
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
         ReadsAcrossRows(program_, derivation.input, unfinished))) {
      stage_ends_.push_back(i);
      unfinished.clear();
    }
    unfinished.insert(derivation.fact);
  }
  if (!unfinished.empty()) stage_ends_.push_back(program_.derivations.size());
}

void Deriver::Derive() {
  size_t stage = 0;
  for (const size_t stage_end : stage_ends_) {
    const Derivation& last = program_.derivations[stage_end - 1];
    const bool of_world = IsOfWorld(last);
    const Row end = of_world ? kFirstEntityRow : facts_.roster().row_count();
    const Row begin = of_world ? kWorldRow : kFirstEntityRow;
    for (Row first = begin; first < end; first += kBatchSize) {
      batch_.ResetToRange(first, std::min<size_t>(kBatchSize, end - first));
      for (size_t i = stage; i < stage_end; ++i) {
        Run(program_.derivations[i], histories_[i], first);
      }
    }
    if (last.kind == Derivation::Kind::kGroupCount) {
      CountInGroups(last.fact);
    } else if (last.kind == Derivation::Kind::kIntegrate) {
      Integrate(last.fact, begin, end);
    }
    stage = stage_end;
  }
}

void Deriver::Run(const Derivation& derivation, History& history, Row first) {
  float* const out = facts_.computed_column(derivation.fact) + first;
  const FactInfo& info = facts_.schema().fact(derivation.fact);
  const auto past = [&] {
    return std::span(history).subspan(first, batch_.size());
  };
  switch (derivation.kind) {
    case Derivation::Kind::kAssign:
    case Derivation::Kind::kGroupCount:
      return Clamp(batch_.Evaluate(derivation.input), info.low, info.high,
                   batch_.size(), out);
    case Derivation::Kind::kIntegrate:
      // No value changes until every speed is known, as one may read another's.
      std::copy_n(batch_.Evaluate(derivation.input), batch_.size(),
                  &speeds_[first]);
      return;
    case Derivation::Kind::kRate:
      return Rate(derivation, past(), out);
    case Derivation::Kind::kSince:
      return Since(derivation, past(), out);
    case Derivation::Kind::kChanged:
      return Changed(derivation, past(), out);
  }
}

void Deriver::Integrate(FactId fact, Row first, Row end) {
  const FactInfo& info = facts_.schema().fact(fact);
  const float* const values = facts_.column(fact);
  const float* const speeds = speeds_.data();
  const Seconds elapsed = clock_.elapsed;
  for (Row row = first; row < end; ++row) {
    const double step = speeds[row] * elapsed;
    // Most are at rest against a bound, and were written when they got there.
    const float bound = step > 0 ? info.high : info.low;
    if (values[row] == bound && facts_.IsWritten(row, fact)) continue;
    const bool vacant = row != kWorldRow && facts_.roster().id(row) == 0;
    if (vacant || is_new_[row] != 0 || !(std::abs(step) > 0)) continue;
    facts_.Set(row, fact,
               std::clamp(Narrow(values[row] + step), info.low, info.high));
  }
}

void Deriver::Rate(const Derivation& derivation, std::span<uint64_t> last,
                   float* rates) {
  const float* const input = batch_.Evaluate(derivation.input);
  const Seconds elapsed = clock_.elapsed;
  const double weight =
      derivation.window > 0 ? 1 - ExactExp(-elapsed / derivation.window) : 1;
  const double per_second = elapsed > 0 ? 1 / elapsed : 0;
  for (size_t i = 0; i < last.size(); ++i) {
    const double now = input[i];
    const auto before = std::bit_cast<double>(last[i]);
    if (now == before && rates[i] == 0) continue;
    if (!std::isfinite(now)) {
      rates[i] = kUnknown;
      last[i] = kNoHistory;
    } else if (last[i] == kNoHistory) {
      rates[i] = 0;
      last[i] = std::bit_cast<uint64_t>(now);
    } else if (elapsed > 0) {
      rates[i] =
          Narrow(rates[i] + weight * ((now - before) * per_second - rates[i]));
      last[i] = std::bit_cast<uint64_t>(now);
    }
  }
}

void Deriver::Since(const Derivation& derivation, std::span<uint64_t> held,
                    float* out) {
  const float* const holds = batch_.Evaluate(derivation.input);
  const Seconds now = clock_.now;
  for (size_t i = 0; i < held.size(); ++i) {
    held[i] = holds[i] > 0 ? std::bit_cast<uint64_t>(now) : held[i];
    const double age = now - std::bit_cast<double>(held[i]);
    out[i] = static_cast<float>(age < kNeverHeld ? age : kNeverHeld);
  }
}

void Deriver::Changed(const Derivation& derivation, std::span<uint64_t> last,
                      float* out) {
  const float* const input = batch_.Evaluate(derivation.input);
  // Rows and symbol ids differ after a load, so what they stand for is
  // compared.
  const auto fingerprint = [&](float value) -> uint64_t {
    if (derivation.input_type == FactType::kEntity) {
      return Mix(facts_.roster().id(ToIndex(value)));
    }
    if (std::isnan(value)) return kNoHistory - 1;
    if (derivation.input_type == FactType::kSymbol) {
      return HashIgnoringCase(facts_.symbols().Text(ToIndex(value)));
    }
    return std::bit_cast<uint32_t>(value + 0.0F);
  };
  for (size_t i = 0; i < last.size(); ++i) {
    const uint64_t now = fingerprint(input[i]);
    out[i] = last[i] != kNoHistory && last[i] != now ? 1 : 0;
    last[i] = now;
  }
}

void Deriver::CountInGroups(FactId fact) {
  const Roster& roster = facts_.roster();
  float* const column = facts_.computed_column(fact);
  group_counts_.assign(roster.groups().size(), 0);
  for (Row row = kFirstEntityRow; row < roster.row_count(); ++row) {
    column[row] = column[row] > 0 && facts_.IsAlive(row) ? 1 : 0;
    const GroupId group = roster.group_of(row);
    if (group != kNoIndex) group_counts_[group] += column[row];
  }
  for (Row row = kFirstEntityRow; row < roster.row_count(); ++row) {
    const GroupId group = roster.group_of(row);
    column[row] = group == kNoIndex ? 0 : group_counts_[group] - column[row];
  }
}

void Deriver::Save(ArchiveWriter& out) const {
  const std::vector<Row> entities = facts_.roster().RowsById();
  out.PutCount(std::ranges::count_if(program_.derivations, HasHistory));
  for (size_t i = 0; i < histories_.size(); ++i) {
    const Derivation& derivation = program_.derivations[i];
    if (!HasHistory(derivation)) continue;
    const std::span<const Row> rows =
        IsOfWorld(derivation) ? std::span(&kWorldRow, 1) : std::span(entities);
    out.Put<uint64_t>(derivation.signature);
    out.PutCount(rows.size());
    for (const Row row : rows) {
      PutRow(facts_.roster(), row, out);
      out.Put<uint64_t>(histories_[i][row]);
      const float value = facts_.Get(row, derivation.fact);
      out.Put<float>(std::isnan(value) ? 0 : value);
    }
  }
}

void Deriver::Load(ArchiveReader& in) {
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
          row < histories_[index].size()) {
        histories_[index][row] = history;
        facts_.computed_column(derivation->fact)[row] = value;
      }
    }
  }
}

size_t Deriver::bytes() const {
  size_t bytes = 0;
  for (const History& history : histories_)
    bytes += history.size() * sizeof(uint64_t);
  return bytes;
}

}  // namespace wits
