#ifndef WITS_SERVER_SCENARIOS_COVERAGE_H_
#define WITS_SERVER_SCENARIOS_COVERAGE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/base/tick_stats.h"
#include "core/pack/pack.h"
#include "wits/messages.h"

namespace wits {

// Which of a pack's states, options and rules some run has reached. States of
// one name count as one, whatever their brain.
class Coverage {
 public:
  struct Gap {
    std::string_view kind;  // "states", "options" or "rules".
    size_t total = 0;
    std::vector<std::string> unreached;
  };

  explicit Coverage(const Pack& pack);

  void Add(const Decisions& decisions, const TickStats& stats);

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

  Checklist states_;
  Checklist options_;
  Checklist rules_;
};

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_COVERAGE_H_
