#ifndef WITS_CORE_SPEECH_GROUP_WRITES_H_
#define WITS_CORE_SPEECH_GROUP_WRITES_H_

#include <cstddef>
#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/facts/roster.h"
#include "core/rules/program.h"
#include "core/speech/context_store.h"

namespace wits {

// The contexts that one tick writes to every member of large groups. A member
// gets them when it is next looked at, and then only what has not been
// replaced, so a group of which all speak costs no more than its size.
class GroupWrites {
 public:
  // The arguments must outlive this object.
  GroupWrites(const Roster& roster, ContextStore& contexts)
      : roster_(roster), contexts_(contexts) {}

  void Add(GroupId group, const ResponseProgram::ContextWrite& write);

  // Call before the contexts of `row` are read or written.
  void CatchUp(Row row) {
    if (!logs_.empty()) Deliver(row);
  }
  // Catches everyone up. Call before any entity changes its group.
  void Finish();

 private:
  // One write, or the same several times. Writes are numbered from zero.
  struct Run {
    ResponseProgram::ContextWrite write;
    size_t first = 0;
    size_t end = 0;
  };
  // The writes to one key since it was last set.
  struct Log {
    std::vector<Run> runs;
    absl::flat_hash_map<Row, size_t> delivered;  // How many each has had.
  };

  void Deliver(Row row);
  void Repeat(Row row, const ResponseProgram::ContextWrite& write,
              size_t times);

  const Roster& roster_;
  ContextStore& contexts_;
  std::map<GroupId, std::map<KeyId, Log>> logs_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_GROUP_WRITES_H_
