#include "core/brain/effects.h"

#include <algorithm>
#include <cmath>

namespace wits {

void EffectRunner::Run(const Effects& effects, std::span<const Row> rows) {
  for (const Effects::Assignment& assignment : effects.set)
    Assign(assignment, rows);
  for (const Row row : rows) {
    if (!effects.say.empty()) says_.push_back({row, effects.say});
    if (!effects.signal.empty())
      batch_.scene().events.Signal(row, effects.signal);
  }
}

void EffectRunner::Assign(const Effects::Assignment& assignment,
                          std::span<const Row> rows) {
  FactTable& facts = batch_.scene().facts;
  const FactInfo& info = facts.schema().fact(assignment.fact);
  values_.resize(rows.size());
  batch_.ForEach(rows, {}, [&](size_t first) {
    std::copy_n(batch_.Evaluate(assignment.value), batch_.size(),
                &values_[first]);
  });
  for (size_t i = 0; i < rows.size(); ++i) {
    if (std::isnan(values_[i])) continue;  // The fact keeps its value.
    facts.Write(info.scope == Scope::kWorld ? kWorldRow : rows[i],
                assignment.fact, batch_.ToValue(values_[i], info.type));
  }
}

}  // namespace wits
