#ifndef WITS_CORE_SESSION_SUPPOSITION_H_
#define WITS_CORE_SESSION_SUPPOSITION_H_

#include <span>
#include <string_view>
#include <vector>

#include "core/explain/explanation.h"
#include "wits/messages.h"

namespace wits {

class Pack;

struct MatchResult {
  float score = 0;                      // Zero if no rule wins.
  std::vector<std::string_view> rules;  // All that tie, in written order.
};

// These raise a concept in the first tick of a session that has one speaker.
// Facts that are not given have their defaults or are derived, but there is no
// `randomnum`. Those given hold whoever their writer is, and go by name:
//
//   concept               what is raised
//   archetype             the speaker's; by default the pack's only one
//   NAME                  the speaker's fact, else the world's, else the
//   event's world.NAME, worldNAME the world's event.NAME            the event's
//
// Of two facts with one name the later counts, and null leaves it out.

// The result refers to `pack`.
MatchResult MatchSupposing(const Pack& pack, std::span<const NamedValue> facts);

// The speaker of a supposition.
inline constexpr EntityId kSupposedSpeaker = 1;

struct SupposedQuery {
  Explanation explanation;
  std::vector<Notice> notices;
};

// Also draws a line. `about` is as in an Inquiry.
SupposedQuery ExplainSupposing(const Pack& pack,
                               std::span<const NamedValue> facts,
                               std::string_view about = {});

}  // namespace wits

#endif  // WITS_CORE_SESSION_SUPPOSITION_H_
