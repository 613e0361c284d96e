#include "core/brain/npc_columns.h"

#include "core/facts/fact_archive.h"

namespace wits {
namespace {

constexpr uint32_t kStamps = 1U << 24;

}  // namespace

// One that is not found is kNoIndex, and so comes out as zero.
NpcColumns::NpcColumns(const NpcProgram& program,
                       const ExprProgram& expressions, const Sources& sources,
                       FactTable& facts)
    : expressions_(expressions), sources_(sources), facts_(facts) {
  if (Find(NpcColumn::kJob) != nullptr) {
    jobs_.resize(program.options.size());
    for (OptionId id = 0; id < jobs_.size(); ++id) {
      for (const Step& step : program.options[id].steps)
        jobs_[id].push_back(expressions.names.jobs.Find(step.job) + 1);
    }
  }
  if (Find(NpcColumn::kState) == nullptr) return;
  for (const State& state : program.brains.states)
    states_.push_back(expressions.names.states.Find(state.name) + 1);
}

float* NpcColumns::Find(NpcColumn column) const {
  const auto found = expressions_.npc_columns.find(column);
  return found == expressions_.npc_columns.end()
             ? nullptr
             : facts_.computed_column(found->second);
}

template <typename ValueOf>
void NpcColumns::Fill(NpcColumn column, ValueOf value_of) {
  float* const values = Find(column);
  if (values == nullptr) return;
  for (Row row = kFirstEntityRow; row < facts_.roster().row_count(); ++row)
    values[row] = static_cast<float>(value_of(row));
}

void NpcColumns::Fill() {
  Fill(NpcColumn::kJob, [&](Row row) { return JobOf(row); });
  Fill(NpcColumn::kState, [&](Row row) {
    const StateId state = sources_.brains.state_of(row);
    return state == kNoIndex ? 0 : states_[state];
  });
  Fill(NpcColumn::kTarget, [&](Row row) { return TargetOf(row); });
  Fill(NpcColumn::kLeader, [&](Row row) {
    if (sources_.activities[row].part == Activity::Part::kNone) return kNobody;
    return Present(sources_.joint_actions.LeaderOf(row));
  });
  Fill(NpcColumn::kOrder, [&](Row row) { return StampOf(row); });
}

uint32_t NpcColumns::JobOf(Row row) const {
  const Activity& activity = sources_.activities[row];
  if (activity.running()) return jobs_[activity.option][activity.step];
  if (!sources_.entrants.has_begun(row)) return 0;
  return expressions_.names.jobs.Find(sources_.entrants.JobOf(row)) + 1;
}

Row NpcColumns::TargetOf(Row row) const {
  if (sources_.activities[row].running())
    return Present(Places::RowOf(sources_.activities.AimOf(row)));
  return sources_.entrants.has_begun(row)
             ? facts_.roster().Find(sources_.entrants.TargetOf(row))
             : kNobody;
}

// As much of the number of its order as a float holds.
uint32_t NpcColumns::StampOf(Row row) const {
  return sources_.orders.number(row) % kStamps;
}

void NpcColumns::BeginRounds(std::span<const Row> npcs) {
  float* const rounds = Find(NpcColumn::kRound);
  if (rounds == nullptr) return;
  for (const Row row : npcs) {
    if (!sources_.activities[row].running())
      rounds[row] = static_cast<float>(StampOf(row));
  }
}

void NpcColumns::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  const float* const rounds = Find(NpcColumn::kRound);
  if (rounds == nullptr) entities = {};
  out.PutCount(entities.size());
  for (const Row row : entities) {
    PutRow(facts_.roster(), row, out);
    out.Put<uint32_t>(ToIndex(rounds[row]));
  }
}

void NpcColumns::Load(CheckpointReader& in) {
  float* const rounds = Find(NpcColumn::kRound);
  for (size_t n = in.format() == 1 ? 0 : in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(facts_.roster(), in);
    const auto round = static_cast<float>(in.Get<uint32_t>() % kStamps);
    if (in.ok() && rounds != nullptr) rounds[row] = round;
  }
}

}  // namespace wits
