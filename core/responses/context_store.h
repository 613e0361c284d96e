#ifndef WITS_CORE_RESPONSES_CONTEXT_STORE_H_
#define WITS_CORE_RESPONSES_CONTEXT_STORE_H_

#include <cstddef>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/notices.h"
#include "core/facts/fact_table.h"
#include "core/responses/criteria.h"
#include "core/responses/program.h"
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
    const Stored& stored = found->second;
    if (stored.in_fact || clock_.Reached(stored.until)) return {};
    return ScriptValue::Of(stored.value);
  }

  void Write(Row row, const ResponseProgram::ContextWrite& write);
  // One from the game. A bad one is a notice, and null erases.
  void Write(const Context& context);

  // Gives memory facts whose time is up their defaults, unless something else
  // has changed them since.
  void Expire();
  void Forget(Row row);

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const { return bytes_ + by_row_.size() * sizeof(Contexts); }

 private:
  struct Stored {
    Value value;
    Seconds until = kNever;
    bool in_fact = false;  // Then it is only here to expire.
  };
  // Expired contexts stay until they are written again: there is at most one
  // for each key.
  using Contexts = absl::flat_hash_map<KeyId, Stored>;

  FactId MemoryFact(Row row, KeyId key) const;
  double Operate(Row row, const ResponseProgram::ContextWrite& write) const;
  void Set(Row row, KeyId key, const Value& value, Seconds until);
  bool WriteFact(Row row, FactId fact, const Value& value);
  void Keep(Row row, KeyId key, const Value& value, Seconds until,
            bool in_fact);
  void Erase(Row row, KeyId key);
  void Release(Row row, KeyId key, const Stored& stored);

  const Clock& clock_;
  FactTable& facts_;
  Notices& notices_;
  std::vector<Contexts> by_row_;
  std::set<std::tuple<Seconds, Row, KeyId>> expiries_;  // Of memory facts.
  size_t bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_CONTEXT_STORE_H_
