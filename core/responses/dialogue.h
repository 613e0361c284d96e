#ifndef WITS_CORE_RESPONSES_DIALOGUE_H_
#define WITS_CORE_RESPONSES_DIALOGUE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/notices.h"
#include "core/base/tick_stats.h"
#include "core/facts/fact_table.h"
#include "core/facts/say.h"
#include "core/facts/tick.h"
#include "core/responses/program.h"
#include "wits/messages.h"

namespace wits {

// Evaluates the `when` of rules written in YAML.
class RuleConditions {
 public:
  virtual ~RuleConditions() = default;
  // `event` is what the speaker is asked to answer. May call Dialogue::Matches.
  virtual bool Holds(uint32_t condition, Row speaker, const Event& event) = 0;
};



// Who says what in one session, and all that is remembered of it.
class Dialogue {
 public:
  // The arguments must outlive the dialogue.
  Dialogue(const ResponseProgram& program, const Clock& clock, FactTable& facts,
           Notices& notices, RuleConditions& conditions);

  // Call once the tick's facts are in, before any are derived. Forgets removed
  // entities and expired contexts, and takes the game's contexts and its
  // reports of lines. Contexts may add keys to the fact table.
  void Apply(const Tick& tick);

  // Answers `events`, then `says`, which are sorted by id, then the follow-ups
  // that are due. Appends to `lines`, and to `stats` one entry for each query
  // and each rule hit.
  void Speak(std::span<const Event> events, std::span<const Say> says,
             std::vector<Line>& lines, TickStats& stats);

  // `criterion` is an index into the program's criterion_names().
  bool Matches(uint32_t criterion, Row speaker);

  void Save(ArchiveWriter& out) const;
  // Into a new dialogue, after the facts have been loaded. What no longer has
  // its name in the program is dropped.
  void Load(ArchiveReader& in);

  // An estimate of the memory in use.
  size_t bytes() const;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_DIALOGUE_H_
