#ifndef WITS_CORE_SPEECH_CONTEXT_SHELF_H_
#define WITS_CORE_SPEECH_CONTEXT_SHELF_H_

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/clock.h"
#include "core/facts/roster.h"
#include "wits/messages.h"

namespace wits {

struct StoredContext {
  size_t bytes() const;

  Value value;
  Seconds until = kNever;
  bool in_fact = false;  // The value was written to a memory fact.
  // Only on the shelf: something else had changed that fact since.
  bool overwritten = false;
};

// The contexts that the pack has no place for, kept for one that has. Their
// names take up no keys.
class ContextShelf {
 public:
  using Place = std::pair<Row, std::string>;  // The name is in lower case.

  // Null if there is none.
  const StoredContext* Find(Row row, std::string_view name) const;
  void Put(Row row, std::string_view name, StoredContext context);
  void Erase(Row row, std::string_view name);
  void Forget(Row row);
  // One that was in a fact stays, to reset that fact if it comes back.
  void Expire(const Clock& clock);

  const std::map<Place, StoredContext>& all() const { return contexts_; }
  size_t bytes() const { return bytes_; }

 private:
  using Position = std::map<Place, StoredContext>::iterator;

  Position Erase(Position position);

  std::map<Place, StoredContext> contexts_;
  std::set<std::pair<Seconds, Place>> expiries_;
  size_t bytes_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_CONTEXT_SHELF_H_
