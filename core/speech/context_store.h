#ifndef WITS_CORE_SPEECH_CONTEXT_STORE_H_
#define WITS_CORE_SPEECH_CONTEXT_STORE_H_

#include <cstddef>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/notices.h"
#include "core/facts/fact_table.h"
#include "core/rules/criteria.h"
#include "core/rules/program.h"
#include "core/speech/context_shelf.h"
#include "wits/messages.h"

namespace wits {

// What entities and the world remember of dialogue. A context that has the name
// of a memory fact lives in that fact; any other is seen by scripts alone.
class ContextStore {
 public:
  // The arguments must outlive the store.
  ContextStore(const Clock& clock, FactTable& facts, Notices& notices)
      : clock_(clock), facts_(facts), notices_(notices) {}

  // Missing once it has expired, and for a memory fact.
  ScriptValue Find(Row row, KeyId key) const {
    if (row >= by_row_.size() || by_row_[row].empty()) return {};
    const auto found = by_row_[row].find(key);
    if (found == by_row_[row].end()) return {};
    const StoredContext& stored = found->second;
    if (stored.in_fact || clock_.Reached(stored.until)) return {};
    return ScriptValue::Of(stored.value);
  }

  // kNoIndex if the context has no such fact to live in.
  FactId MemoryFact(Row row, KeyId key) const;

  void Write(Row row, const ResponseProgram::ContextWrite& write);
  // One from the game. A bad one is a notice, and null erases.
  void Write(const Context& context);

  // Gives memory facts whose time is up their defaults, unless something else
  // has changed them since.
  void Expire();
  void Forget(Row row);

  // In context_archive.cc. What the pack has no place for is kept, and is saved
  // again.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);

  size_t bytes() const {
    return bytes_ + by_row_.size() * sizeof(Contexts) + shelf_.bytes();
  }

 private:
  // Expired contexts stay until they are written again: there is at most one
  // for each key of the pack.
  using Contexts = absl::flat_hash_map<KeyId, StoredContext>;

  void WriteUnknown(Row row, std::string_view name, const ContextSpec& change);
  void Set(Row row, KeyId key, const Value& value, Seconds until);
  bool WriteFact(Row row, FactId fact, const Value& value);
  void Keep(Row row, KeyId key, const Value& value, Seconds until,
            bool in_fact);
  void Erase(Row row, KeyId key);
  void Release(Row row, KeyId key, const StoredContext& stored);

  // These return whether the pack has a place for it.
  bool Restore(Row row, KeyId key, const StoredContext& context);
  bool RestoreToFact(Row row, KeyId key, const StoredContext& context);

  const Clock& clock_;
  FactTable& facts_;
  Notices& notices_;
  std::vector<Contexts> by_row_;
  std::set<std::tuple<Seconds, Row, KeyId>> expiries_;  // Of memory facts.
  ContextShelf shelf_;
  size_t bytes_ = 0;
};

// Scripts type loosely: a number may come as text, and a bool as a number.
// A value that means nothing as `type` is returned as it is.
Value ConvertLoosely(const Value& value, FactType type);

}  // namespace wits

#endif  // WITS_CORE_SPEECH_CONTEXT_STORE_H_
