#include "core/speech/rule_gate.h"

#include <span>

namespace wits {

std::optional<Abstention> RuleGate::AbstentionOf(uint32_t rule) {
  const ResponseProgram::Rule& tried = program_.rules()[rule];
  if (!tried.may_stand_aside) return std::nullopt;
  const auto& [cooldowns, earshot, has_only_blanks] = program_.restraints(rule);
  const Row speaker = view_.speaker();
  const auto [until, scope] =
      cooldowns_.Longest(tried.identity, cooldowns, speaker);
  if (!clock_.Reached(until))
    return Abstention{RuleReason::kCoolingDown, until, scope};

  if (earshot.reaches() && !view_.question().thread.goes_on) {
    const Row opener =
        conversations_.OpenerNear(tried.identity, earshot, speaker);
    if (opener != kNobody) {
      return Abstention{.reason = RuleReason::kAlreadyBegun,
                        .opener = roster_.id(opener)};
    }
  }

  if (!has_only_blanks) return std::nullopt;
  const ResponseProgram::Group& group = program_.groups()[tried.groups.front()];
  const Placeholder* unknown = nullptr;
  for (const auto& entry :
       program_.entries().subspan(group.first_entry, group.entry_count)) {
    unknown = filler_.FirstUnknown(entry);
    if (unknown == nullptr) return std::nullopt;
  }
  return Abstention{.reason = RuleReason::kUnknownValue,
                    .unknown = unknown->text};
}

}  // namespace wits
