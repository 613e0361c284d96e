#include "core/speech/context_store.h"

#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"

#include "core/base/text.h"
#include "core/facts/values.h"
#include "core/rules/comparison.h"
#include "core/rules/context_syntax.h"

namespace wits {
namespace {

bool IsNull(const Value& value) {
  return std::holds_alternative<std::monostate>(value);
}

bool StartsWithNumber(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && absl::ascii_isdigit(text[0]);
}

double WholeOf(const ScriptValue& value) {
  return static_cast<double>(ToWhole(value.ToNumber()));
}

// The operand counts as a whole number, and so does a quotient.
double Operate(double old, ContextSpec::Op op, const Value& value) {
  const double operand = WholeOf(ScriptValue::Of(value));
  switch (op) {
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

Seconds ExpiryOf(Seconds duration, const Clock& clock) {
  return duration > 0 ? clock.now + duration : kNever;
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

Value ConvertLoosely(const Value& value, FactType type) {
  const ScriptValue loose = ScriptValue::Of(value);
  if (!loose) return value;
  if (type == FactType::kSymbol) return loose.ToText();
  const bool is_number =
      loose.kind == ScriptValue::Kind::kNumber || StartsWithNumber(loose.text);
  if (type == FactType::kNumber && is_number) return loose.ToNumber();
  if (type != FactType::kBool) return value;
  if (is_number) return loose.ToNumber() != 0;
  if (EqualsIgnoringCase(loose.text, "true")) return true;
  return EqualsIgnoringCase(loose.text, "false") ? Value(false) : value;
}

void ContextStore::Write(Row row, const ResponseProgram::ContextWrite& write) {
  const Seconds until = ExpiryOf(write.duration, clock_);
  if (write.op == ContextSpec::Op::kSet) {
    return Set(row, write.key, write.value, until);
  }
  // Scripts count in whole numbers, but a fact keeps its fraction.
  const FactId fact = MemoryFact(row, write.key);
  const double old =
      fact == kNoIndex ? WholeOf(Find(row, write.key))
                       : ScriptValue::Of(facts_.GetValue(row, fact)).ToNumber();
  Set(row, write.key, Operate(old, write.op, write.value), until);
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
  change.duration = context.duration;
  const KeyId key = facts_.schema().keys().Find(context.name);
  if (key == kNoIndex) return WriteUnknown(row, context.name, change);
  Write(row, {key, change.op, std::move(change.value), change.duration});
}

void ContextStore::WriteUnknown(Row row, std::string_view name,
                                const ContextSpec& change) {
  if (IsNull(change.value) && change.op == ContextSpec::Op::kSet) {
    return shelf_.Erase(row, name);
  }
  StoredContext context{change.value, ExpiryOf(change.duration, clock_)};
  if (change.op != ContextSpec::Op::kSet) {
    const StoredContext* old = shelf_.Find(row, name);
    const bool counts = old != nullptr && !clock_.Reached(old->until);
    context.value = Operate(counts ? WholeOf(ScriptValue::Of(old->value)) : 0,
                            change.op, change.value);
  }
  shelf_.Put(row, name, std::move(context));
}

FactId ContextStore::MemoryFact(Row row, KeyId key) const {
  const FactId fact = facts_.schema().Find(ScopeOf(row), key);
  const bool is_memory =
      fact != kNoIndex && facts_.schema().fact(fact).writer == Writer::kMemory;
  return is_memory ? fact : kNoIndex;
}

void ContextStore::Set(Row row, KeyId key, const Value& value, Seconds until) {
  const FactId fact = MemoryFact(row, key);
  if (fact != kNoIndex && !WriteFact(row, fact, value)) return;
  if (IsNull(value)) {
    Erase(row, key);
    shelf_.Erase(row, facts_.KeyName(key));
  } else if (fact == kNoIndex) {
    Keep(row, key, value, until, /*in_fact=*/false);
  } else {
    Keep(row, key, facts_.GetValue(row, fact), until, /*in_fact=*/true);
  }
}

bool ContextStore::WriteFact(Row row, FactId fact, const Value& value) {
  const FactInfo& info = facts_.schema().fact(fact);
  const Written written =
      facts_.Write(row, fact, ConvertLoosely(value, info.type));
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
  StoredContext& stored = entry->second;
  if (!added) Release(row, key, stored);
  stored.value = value;
  stored.until = until;
  stored.in_fact = in_fact;
  bytes_ += stored.bytes();
  if (in_fact && until != kNever) expiries_.emplace(until, row, key);
}

void ContextStore::Erase(Row row, KeyId key) {
  if (row >= by_row_.size()) return;
  const auto found = by_row_[row].find(key);
  if (found == by_row_[row].end()) return;
  Release(row, key, found->second);
  by_row_[row].erase(found);
}

void ContextStore::Release(Row row, KeyId key, const StoredContext& stored) {
  bytes_ -= stored.bytes();
  if (stored.in_fact) expiries_.erase({stored.until, row, key});
}

void ContextStore::Expire() {
  shelf_.Expire(clock_);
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
  shelf_.Forget(row);
  if (row >= by_row_.size()) return;
  for (const auto& [key, stored] : by_row_[row]) Release(row, key, stored);
  by_row_[row] = Contexts();
}

}  // namespace wits
