#include "core/responses/context_store.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/facts/fact_archive.h"
#include "core/facts/values.h"
#include "core/responses/comparison.h"
#include "core/responses/context_syntax.h"

namespace wits {
namespace {

size_t BytesOf(const Value& value) {
  constexpr size_t kEntryBytes = 96;
  const auto* text = std::get_if<std::string>(&value);
  return kEntryBytes + (text == nullptr ? 0 : text->size());
}

bool IsNull(const Value& value) {
  return std::holds_alternative<std::monostate>(value);
}

// Scripts type loosely: to them, anything is a number and a text.
Value Convert(const Value& value, FactType type) {
  const ScriptValue loose = ScriptValue::Of(value);
  if (!loose) return value;
  if (type == FactType::kNumber) return loose.ToNumber();
  if (type == FactType::kSymbol) return loose.ToText();
  if (type != FactType::kBool) return value;
  return loose.ToNumber() != 0 || EqualsIgnoringCase(loose.text, "true");
}

// Empty if there is nothing wrong.
std::string FaultOf(const Context& context, Row row) {
  if (row == kNobody) return "is for an unknown entity";
  if (context.name.empty()) return "needs a name";
  if (!(context.duration >= 0)) return "needs a duration of zero or more";
  if (IsNull(context.value) || ScriptValue::Of(context.value)) return "";
  return Cat("cannot be ", Describe(context.value));
}

}  // namespace

void ContextStore::Write(Row row, const ResponseProgram::ContextWrite& write) {
  const Seconds until =
      write.duration > 0 ? clock_.now + write.duration : kNever;
  if (write.op == ContextSpec::Op::kSet) {
    Set(row, write.key, write.value, until);
  } else {
    Set(row, write.key, Operate(row, write), until);
  }
}

void ContextStore::Write(const Context& context) {
  const Row row =
      context.id == 0 ? kWorldRow : facts_.roster().Find(context.id);
  if (const std::string fault = FaultOf(context, row); !fault.empty()) {
    return notices_.Add(
        NoticeKind::kEvent, context.id,
        Cat("context ", Quoted(context.name), " ", fault, "; it was ignored"));
  }
  const auto* text = std::get_if<std::string>(&context.value);
  ContextSpec change = text != nullptr ? ParseContextValue(*text)
                                       : ContextSpec{.value = context.value};
  Write(row, {facts_.InternKey(context.name), change.op,
              std::move(change.value), context.duration});
}

FactId ContextStore::MemoryFact(Row row, KeyId key) const {
  const FactId fact = facts_.schema().Find(ScopeOf(row), key);
  const bool is_memory =
      fact != kNoIndex && facts_.schema().fact(fact).writer == Writer::kMemory;
  return is_memory ? fact : kNoIndex;
}

// Operators work on whole numbers.
double ContextStore::Operate(Row row,
                             const ResponseProgram::ContextWrite& write) const {
  const auto whole = [](const ScriptValue& value) {
    return static_cast<double>(ToWhole(value.ToNumber()));
  };
  const FactId fact = MemoryFact(row, write.key);
  const double old = fact == kNoIndex
                         ? whole(Find(row, write.key))
                         : whole(ScriptValue::Of(facts_.GetValue(row, fact)));
  const double operand = whole(ScriptValue::Of(write.value));
  switch (write.op) {
    case ContextSpec::Op::kAdd:
      return old + operand;
    case ContextSpec::Op::kMultiply:
      return old * operand;
    case ContextSpec::Op::kDivide:
      return operand == 0 ? 0 : std::trunc(old / operand);
    case ContextSpec::Op::kToggle:
      return old == 0 ? 1 : 0;
    case ContextSpec::Op::kSet:
      break;
  }
  return operand;
}

void ContextStore::Set(Row row, KeyId key, const Value& value, Seconds until) {
  const FactId fact = MemoryFact(row, key);
  if (fact != kNoIndex && !WriteFact(row, fact, value)) return;
  if (IsNull(value) || (fact != kNoIndex && until == kNever)) {
    Erase(row, key);
  } else if (fact == kNoIndex) {
    Keep(row, key, value, until, /*in_fact=*/false);
  } else {
    Keep(row, key, facts_.GetValue(row, fact), until, /*in_fact=*/true);
  }
}

bool ContextStore::WriteFact(Row row, FactId fact, const Value& value) {
  const FactInfo& info = facts_.schema().fact(fact);
  const Written written = facts_.Write(row, fact, Convert(value, info.type));
  if (written == Written::kAsGiven || written == Written::kClamped) return true;
  notices_.Add(NoticeKind::kWrongType, facts_.roster().id(row),
               Cat("a context cannot make ", Quoted(info.name), " ",
                   Describe(value), "; it was ignored"));
  return false;
}

void ContextStore::Keep(Row row, KeyId key, const Value& value, Seconds until,
                        bool in_fact) {
  if (row >= by_row_.size()) by_row_.resize(facts_.roster().row_count());
  const auto [entry, added] = by_row_[row].try_emplace(key);
  Stored& stored = entry->second;
  if (!added) Release(row, key, stored);
  stored.value = value;
  stored.until = until;
  stored.in_fact = in_fact;
  bytes_ += BytesOf(value);
  if (in_fact) expiries_.emplace(until, row, key);
}

void ContextStore::Erase(Row row, KeyId key) {
  if (row >= by_row_.size()) return;
  const auto found = by_row_[row].find(key);
  if (found == by_row_[row].end()) return;
  Release(row, key, found->second);
  by_row_[row].erase(found);
}

void ContextStore::Release(Row row, KeyId key, const Stored& stored) {
  bytes_ -= BytesOf(stored.value);
  if (stored.in_fact) expiries_.erase({stored.until, row, key});
}

void ContextStore::Expire() {
  while (!expiries_.empty()) {
    const auto [until, row, key] = *expiries_.begin();
    if (!clock_.Reached(until)) return;
    const FactId fact = MemoryFact(row, key);
    if (facts_.GetValue(row, fact) == by_row_[row][key].value) {
      facts_.Reset(row, fact);
    }
    Erase(row, key);
  }
}

void ContextStore::Forget(Row row) {
  if (row >= by_row_.size()) return;
  for (const auto& [key, stored] : by_row_[row]) Release(row, key, stored);
  by_row_[row] = Contexts();
}

void ContextStore::Save(ArchiveWriter& out) const {
  std::map<std::pair<EntityId, std::string>, const Stored*> sorted;
  for (Row row = kWorldRow; row < by_row_.size(); ++row) {
    for (const auto& [key, stored] : by_row_[row]) {
      if (!stored.in_fact && clock_.Reached(stored.until)) continue;
      sorted[{facts_.roster().id(row), ToLower(facts_.KeyName(key))}] = &stored;
    }
  }
  out.PutCount(sorted.size());
  for (const auto& [place, stored] : sorted) {
    PutRow(facts_.roster(),
           place.first == 0 ? kWorldRow : facts_.roster().Find(place.first),
           out);
    out.PutText(place.second);
    out.PutValue(stored->value);
    out.Put<double>(stored->until);
    out.Put<bool>(stored->in_fact);
  }
}

void ContextStore::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(facts_.roster(), in);
    const std::string_view name = in.GetText();
    const Value value = in.GetValue();
    const Seconds until = in.GetTime();
    const bool in_fact = in.Get<bool>();
    if (!in.ok()) return;
    const KeyId key = facts_.InternKey(name);
    if (in_fact && MemoryFact(row, key) != kNoIndex) {
      Keep(row, key, value, until, in_fact);
      continue;
    }
    // The pack may have gained or lost the memory fact.
    if (in_fact) facts_.WriteLoose(row, key, Value());
    Set(row, key, value, until);
  }
}

}  // namespace wits
