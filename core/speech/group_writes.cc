#include "core/speech/group_writes.h"

#include <algorithm>

namespace wits {

using Op = ContextSpec::Op;

void GroupWrites::Add(GroupId group,
                      const ResponseProgram::ContextWrite& write) {
  std::vector<Run>& runs = logs_[group][write.key].runs;
  if (!runs.empty() && runs.back().write == write) {
    ++runs.back().end;
    return;
  }
  const size_t first = runs.empty() ? 0 : runs.back().end;
  if (write.op == Op::kSet) runs.clear();
  runs.push_back({write, first, first + 1});
}

void GroupWrites::Deliver(Row row) {
  const auto found = logs_.find(roster_.group_of(row));
  if (found == logs_.end()) return;
  for (auto& [key, log] : found->second) {
    size_t& delivered = log.delivered[row];
    for (auto run =
             std::ranges::upper_bound(log.runs, delivered, {}, &Run::end);
         run != log.runs.end(); ++run) {
      Repeat(row, run->write, run->end - std::max(run->first, delivered));
      delivered = run->end;
    }
  }
}

void GroupWrites::Repeat(Row row, const ResponseProgram::ContextWrite& write,
                         size_t times) {
  if (write.op == Op::kSet) return contexts_.Write(row, write);
  if (write.op == Op::kAdd) {
    ResponseProgram::ContextWrite sum = write;
    sum.value =
        ScriptValue::Of(write.value).ToNumber() * static_cast<double>(times);
    return contexts_.Write(row, sum);
  }
  // By then the other operators only alternate, if they change anything.
  constexpr size_t kSettled = 64;
  for (size_t n = std::min(times, kSettled + times % 2); n > 0; --n) {
    contexts_.Write(row, write);
  }
}

void GroupWrites::Finish() {
  for (const auto& [group, logs] : logs_) {
    for (const Row row : roster_.groups()[group].members) Deliver(row);
  }
  logs_.clear();
}

}  // namespace wits
