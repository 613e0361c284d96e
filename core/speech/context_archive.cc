// The part of ContextStore that is saved, and loaded into a pack that may have
// changed.
#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/facts/fact_archive.h"
#include "core/speech/context_store.h"

namespace wits {
namespace {

// Format 1 has only the first.
enum Flag : uint8_t { kInFact = 1, kOverwritten = 2, kShelved = 4 };

// Whether a fact of this type holds `value` in the form that it has.
bool IsOfType(const Value& value, FactType type) {
  switch (type) {
    case FactType::kNumber:
      return std::holds_alternative<double>(value);
    case FactType::kBool:
      return std::holds_alternative<bool>(value);
    case FactType::kSymbol:
    case FactType::kEntity:
      return std::holds_alternative<std::string>(value);
    case FactType::kEntities:
      return std::holds_alternative<std::vector<EntityId>>(value);
    case FactType::kPosition:
      return std::holds_alternative<Position>(value);
  }
  return false;
}

bool LookAlikeToScripts(const Value& a, const Value& b) {
  return ScriptValue::Of(a).ToText() == ScriptValue::Of(b).ToText();
}

}  // namespace

void ContextStore::Save(std::span<const Row> entities,
                        ArchiveWriter& out) const {
  const Roster& roster = facts_.roster();
  const size_t room = out.LeaveRoomForCount();
  size_t count = 0;
  const auto is_over = [&](const StoredContext& context) {
    return !context.in_fact && clock_.Reached(context.until);
  };
  const auto put = [&](Row row, std::string_view name,
                       const StoredContext& context, int flags) {
    ++count;
    PutRow(roster, row, out);
    out.PutName(name);
    out.PutValue(context.value);
    out.Put<double, uint8_t>(
        context.until,
        static_cast<uint8_t>(flags | (context.in_fact ? kInFact : 0)));
  };

  // The shelved come first, so that a load lets the others replace them.
  std::map<std::pair<EntityId, std::string_view>,
           std::pair<Row, const StoredContext*>>
      shelved;
  for (const auto& [place, context] : shelf_.all()) {
    if (is_over(context)) continue;
    shelved[{roster.id(place.first), place.second}] = {place.first, &context};
  }
  for (const auto& [place, held] : shelved) {
    put(held.first, place.second, *held.second,
        kShelved | (held.second->overwritten ? kOverwritten : 0));
  }

  std::map<KeyId, std::string> names;
  std::vector<std::pair<std::string_view, const Contexts::value_type*>> own;
  const auto put_own = [&](Row row) {
    if (row >= by_row_.size() || by_row_[row].empty()) return;
    own.clear();
    for (const auto& each : by_row_[row]) {
      if (is_over(each.second)) continue;
      const auto [name, added] = names.try_emplace(each.first);
      if (added) name->second = ToLower(facts_.KeyName(each.first));
      own.emplace_back(name->second, &each);
    }
    std::ranges::sort(own);
    for (const auto& [name, each] : own) {
      const auto& [key, context] = *each;
      const bool overwritten =
          context.in_fact &&
          facts_.GetValue(row, MemoryFact(row, key)) != context.value;
      put(row, name, context, overwritten ? kOverwritten : 0);
    }
  };
  put_own(kWorldRow);
  std::ranges::for_each(entities, put_own);
  out.FillInCount(room, count);
}

void ContextStore::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(facts_.roster(), in);
    const std::string_view name = in.GetName();
    StoredContext context{in.GetValue(), in.GetTime()};
    const auto flags = in.Get<uint8_t>();
    if (!in.ok()) return;
    context.in_fact = (flags & kInFact) != 0;
    context.overwritten = (flags & kOverwritten) != 0;
    const KeyId key = facts_.schema().keys().Find(name);
    const bool was_shelved = (flags & kShelved) != 0;
    if (in.format() == 1 && context.in_fact && key != kNoIndex) {
      context.overwritten = facts_.Lookup(row, key) != context.value;
    }
    if (key != kNoIndex && Restore(row, key, context)) continue;

    // Scripts go on reading a memory fact that is no longer declared.
    const bool read_on = context.in_fact && !context.overwritten &&
                         !was_shelved && facts_.schema().IsScriptKey(key) &&
                         facts_.schema().Find(ScopeOf(row), key) == kNoIndex;
    if (read_on) {
      facts_.WriteLoose(row, key, Value());
      Keep(row, key, context.value, context.until, /*in_fact=*/false);
    }
    // Format 1 does not say which of the game's contexts its own pack knew.
    const bool had_place = !was_shelved && (in.format() > 1 || context.in_fact);
    if (had_place && !read_on && !context.overwritten) {
      in.losses().Add("context", name);
    }
    shelf_.Put(row, name, std::move(context));
  }
}

bool ContextStore::Restore(Row row, KeyId key, const StoredContext& context) {
  if (MemoryFact(row, key) != kNoIndex) return RestoreToFact(row, key, context);
  if (context.in_fact) return false;
  Keep(row, key, context.value, context.until, /*in_fact=*/false);
  return true;
}

bool ContextStore::RestoreToFact(Row row, KeyId key,
                                 const StoredContext& context) {
  const FactId fact = MemoryFact(row, key);
  const FactType type = facts_.schema().fact(fact).type;
  const Value value =
      context.in_fact ? context.value : ConvertLoosely(context.value, type);
  if (!IsOfType(value, type) || !LookAlikeToScripts(value, context.value)) {
    return false;
  }
  if (context.overwritten) {
    Keep(row, key, value, context.until, /*in_fact=*/true);
    return true;
  }
  const Value before =
      facts_.IsWritten(row, fact) ? facts_.GetValue(row, fact) : Value();
  // What the fact was given while the context was on the shelf is newer.
  if (context.in_fact && IsOfType(before, type)) {
    Keep(row, key, value, context.until, /*in_fact=*/true);
    return true;
  }
  if (facts_.Write(row, fact, value) != Written::kAsGiven) {
    facts_.Write(row, fact, before);
    return false;
  }
  Keep(row, key, facts_.GetValue(row, fact), context.until, /*in_fact=*/true);
  return true;
}

}  // namespace wits
