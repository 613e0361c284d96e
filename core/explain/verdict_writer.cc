#include "core/explain/verdict_writer.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_join.h"

#include "core/base/text.h"

namespace wits {
namespace {

using Fate = Weighing::Fate;

std::string WhyZero(const CandidateTrace& trace) {
  for (const AmountTrace& amount : trace.amounts) {
    if (amount.kind == "weight" && amount.value == 0)
      return Cat("its weight comes to 0: ", amount.text);
  }
  for (const ConsiderationTrace& each : trace.considerations) {
    if (each.output == 0) {
      return Cat("it scores 0, as ", each.text,
                 each.input ? " gives 0" : " is unknown");
    }
  }
  return "it scores 0";
}

std::string TooFewPartners(const ShortageTrace& shortage, bool has_others) {
  constexpr size_t kMostNamed = 2;
  std::string text = Cat("it found too few partners: role ", shortage.role,
                         " needs ", shortage.least, " to do ", shortage.option);
  if (shortage.declined.empty()) {
    return Cat(text, ", and its 'who' has too few",
               has_others ? " that its other roles can spare" : "");
  }
  const size_t named = std::min(shortage.declined.size(), kMostNamed);
  for (const auto& [id, reason] : std::span(shortage.declined).first(named))
    text += Cat("; ", id, " ", reason);
  const size_t more = shortage.declined.size() - named + shortage.left_out;
  return more == 0 ? text : Cat(text, "; ", more, " more declined");
}

}  // namespace

std::string VerdictWriter::Partnership() const {
  return Cat("a partner of ", expressions_.IdOf(leader_), " in ",
             program_.options[settled_.proposals.best(leader_).option].name);
}

std::string VerdictWriter::OfChoice() const {
  if (leader_ != kNobody) return Cat("the NPC does it as ", Partnership());
  if (choice_.standing != Proposal::Standing::kHeld) return "chosen";
  const auto [at, trigger] = settled_.activities.beginning(settled_.record.row);
  if (at == kLongAgo) return "it is already running";
  const Option& option = program_.options[choice_.option];
  const NodeId cause =
      trigger == kNoIndex ? option.when : option.triggers[trigger].holds;
  return Cat("it is already running, since ", FormatSeconds(at), " s",
             cause == kTrueNode
                 ? ""
                 : Cat(", started by ", expressions_.TextOf(cause)));
}

std::string VerdictWriter::Of(const Weighing& weighing,
                              const CandidateTrace& trace) const {
  if (trace.chosen) return OfChoice();
  const Option& option = program_.options[weighing.proposal.option];
  if (WasTurnedOut(weighing.proposal.option)) return TurnedOut(option);
  switch (weighing.fate) {
    case Fate::kNotEligible:
      return Ineligible(weighing);
    case Fate::kCooling:
      return Cooling(weighing);
    case Fate::kScoresZero:
      return WhyZero(trace);
    case Fate::kGivenUp:
      return Cat("the target has failed ", TargetRecord::kMostTries,
                 " times running, and is left alone ",
                 TimeLeft(weighing.until));
    case Fate::kDoneLately:
      return Cat(
          "it has done this target within 'revisit', and passes it over ",
          TimeLeft(weighing.until));
    case Fate::kNoPartners:
      return TooFewPartners(*trace.shortage, option.roles.size() > 1);
    case Fate::kPutOff:
      return Cat("the target has failed, so others come first ",
                 TimeLeft(weighing.until));
    case Fate::kClaimFull:
    case Fate::kLimitFull:
      return Full(weighing);
    case Fate::kNotAsked:
      if (settled_.record.waits)
        return "it is not this NPC's turn to choose; see 'every'";
      break;
    case Fate::kOffered:
      break;
  }
  return Beaten(weighing.proposal);
}

std::string VerdictWriter::NoTarget(const Option& option) const {
  const Targets& targets = *option.targets;
  if (TypeOf(targets.aim) != FactType::kPosition)
    return "it has no living target";
  return Cat(targets.ring.empty() ? "its place" : "the centre of its ring",
             " is unknown", expressions_.Citing(targets.aim.place));
}

// Only a full claim or limit ends such an option in favour of no higher one.
bool VerdictWriter::WasTurnedOut(OptionId id) const {
  const Option& option = program_.options[id];
  return settled_.activities[settled_.record.row].option == id &&
         option.runs_to_end && option.shared && leader_ == kNobody &&
         (choice_.option == kNoIndex ||
          (choice_.option != id && choice_.priority <= option.priority));
}

std::string VerdictWriter::TurnedOut(const Option& option) const {
  constexpr std::string_view kLost = "it was running, but has lost its place";
  if (!option.limit || !option.limit->varies())
    return Cat(kLost, " in its claim or limit");
  expressions_.Aim(settled_.record.row);
  return Cat(kLost, ", and its limit comes to ",
             expressions_.batch().InLane(*option.limit, 0),
             expressions_.Citing(option.limit->node));
}

std::string VerdictWriter::Ineligible(const Weighing& weighing) const {
  const Option& option = program_.options[weighing.proposal.option];
  expressions_.Aim(weighing.row, weighing.proposal.target);
  const auto holds = [&](NodeId node) {
    return expressions_.Evaluate(node) > 0;
  };
  if (!holds(option.when))
    return Cat("its 'when' does not hold: ", expressions_.TextOf(option.when));
  if (holds(option.until_at_start))
    return Cat("its 'until' holds: ", expressions_.TextOf(option.until));
  if (holds(option.fail_at_start))
    return Cat("its 'fail' holds: ", expressions_.TextOf(option.fail));
  if (!holds(option.can_begin)) return WhyNoStep(option, expressions_);
  // What `leader()` gives has changed since.
  if (option.triggers.empty())
    return "its conditions did not hold when it was weighed";
  return std::ranges::any_of(option.triggers, holds, &Trigger::holds)
             ? "its 'when' and its triggers hold by different events"
             : "none of its triggers holds";
}

std::string VerdictWriter::Cooling(const Weighing& weighing) const {
  if (weighing.until != kNever)
    return Cat("it is cooling down ", TimeLeft(weighing.until));
  const OptionId running = settled_.activities[weighing.row].option;
  return Cat("it shares a cooldown with ", program_.options[running].name,
             ", which is running");
}

std::string VerdictWriter::Full(const Weighing& weighing) const {
  const Option& option = program_.options[weighing.proposal.option];
  const bool is_claim = weighing.fate == Fate::kClaimFull;
  const std::string worked_out = !is_claim && option.limit->varies()
                                     ? expressions_.Citing(option.limit->node)
                                     : "";
  if (weighing.room == 0) return Cat("its limit comes to 0", worked_out);
  return Cat(option.pool_name.empty() ? "its " : "the ",
             is_claim ? "claim" : "limit", " of ", weighing.room,
             is_claim ? " for a target" : " for a group",
             option.pool_name.empty()
                 ? ""
                 : Cat(", in the pool ", Quoted(option.pool_name), ","),
             " went to ", absl::StrJoin(weighing.holders, ", "),
             worked_out.empty() ? "" : "; the limit is", worked_out);
}

std::string VerdictWriter::Beaten(const Proposal& proposal) const {
  if (leader_ != kNobody && proposal.priority <= choice_.priority) {
    return Cat("the NPC is ", Partnership(),
               ", and only a higher priority takes it away");
  }
  const auto [won, ground] = settled_.proposals.Compare(choice_, proposal);
  // It held on to something that it has then lost its place for.
  if (choice_.option == kNoIndex || !won)
    return "the NPC was still busy when it was offered";
  const Option& winner = program_.options[choice_.option];
  const bool by_tactic = winner.kind == Option::Kind::kTactic;
  switch (ground) {
    case Ground::kPriority:
      return Cat(winner.name, " has a higher priority");
    case Ground::kStanding:
      if (choice_.standing != Proposal::Standing::kHeld)
        return Cat(winner.name, " is a tactic, and a tactic beats a behavior");
      return Cat(winner.name, winner.runs_to_end
                                  ? " is running, and runs until it ends"
                                  : " is within its min_time");
    case Ground::kValue:
    case Ground::kPlace:
      if (by_tactic)
        return Cat("it was eligible, but the draw fell to ", winner.name);
      if (ground == Ground::kValue) return Outscored(proposal);
      return Cat("it scores ", proposal.score, ", but a tie goes to ",
                 winner.name, ", which is listed first");
    case Ground::kSetback:
    case Ground::kPick:
      return "'pick' prefers another target";
    case Ground::kTargetId:
      break;
  }
  return Cat(by_tactic ? "'pick' rates it the same"
                       : Cat("it scores ", proposal.score),
             ", but a tie goes to the ",
             Places::IsPlace(proposal.target) ? "first point of the ring"
                                              : "lowest target id");
}

std::string VerdictWriter::Outscored(const Proposal& proposal) const {
  const auto score = [](const Proposal& each) {
    return Cat(each.score, each.value > each.score
                               ? Cat(", or ", each.value, " with momentum")
                               : "");
  };
  return Cat("it scores ", score(proposal), " and ",
             program_.options[choice_.option].name, " scores ", score(choice_));
}

std::string VerdictWriter::TimeLeft(Seconds until) const {
  return Cat("for another ", FormatSeconds(until - now_), " s");
}

}  // namespace wits
