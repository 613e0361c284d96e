#ifndef WITS_SERVER_SCENARIOS_COVERAGE_H_
#define WITS_SERVER_SCENARIOS_COVERAGE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/brain/compile.h"
#include "core/pack/pack.h"
#include "wits/messages.h"

namespace wits {

class Session;

// Which of a pack's states, options and rules some run has reached.
class Coverage {
 public:
  struct Gap {
    std::string_view kind;  // "states", "options" or "rules".
    size_t total = 0;
    std::vector<std::string> unreached;
  };

  // `pack`, which was compiled from `npcs`, must outlive this object.
  Coverage(const Pack& pack, const NpcSpec& npcs);

  // `decisions` are those of the latest tick of `session`.
  void Add(const Session& session, const Decisions& decisions);

  // Leaves out a kind that was reached in full.
  std::vector<Gap> Gaps() const;

 private:
  struct Checklist {
    Checklist(std::string_view kind_name, NameTable all);
    void Mark(uint32_t index);

    std::string_view kind;
    NameTable names;
    std::vector<bool> reached;
  };

  NameTable ListStates();
  // "brain.state" if several brains have a state of that name.
  std::string LabelOf(ArchetypeId archetype, const std::string& state) const;

  const Pack& pack_;
  std::vector<std::string> brains_;  // By archetype.
  NameTable shared_states_;
  Checklist states_;
  Checklist options_;
  Checklist rules_;
};

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_COVERAGE_H_
