#include "core/explain/speech_wording.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {
namespace {

std::string TimeLeft(Seconds until, Seconds now) {
  return Cat("another ", FormatSeconds(until - now), " s");
}

std::string Cooling(CooldownScope scope, Seconds until, Seconds now) {
  return Cat("is cooling down for the ",
             kCooldownScopeNames[static_cast<size_t>(scope)], ", for ",
             TimeLeft(until, now));
}

std::string Rank(float priority) {
  return priority == kNoPriority ? "no priority" : Cat("priority ", priority);
}

std::string Cause(const Obstacle& outcome, Seconds now) {
  switch (outcome.reason) {
    case QueryReason::kOpen:
    case QueryReason::kSpoken:
      break;
    case QueryReason::kDead:
      return "the speaker is dead";
    case QueryReason::kSpeaking:
      return Cat("the speaker is busy with a line for ",
                 TimeLeft(outcome.until, now),
                 ", unless it is reported sooner");
    case QueryReason::kPausing:
      return Cat("the speaker is busy with the delay after a line for ",
                 TimeLeft(outcome.until, now));
    case QueryReason::kInConversation:
      return "the speaker is busy with a conversation";
    case QueryReason::kJustAnswered:
      return "the speaker has just answered this follow-up";
    case QueryReason::kSpeakOnce:
      return "speakonce forbids the concept";
    case QueryReason::kRespeakDelay:
      return Cat("respeakdelay forbids the concept for ",
                 TimeLeft(outcome.until, now));
    case QueryReason::kCoolingDown:
      return Cat("the concept ", Cooling(outcome.scope, outcome.until, now));
    case QueryReason::kWaitedInVain:
      return "the speaker was not free in time, so it is dropped";
    case QueryReason::kNoRule:
      return "no rule matches";
    case QueryReason::kOtherListener:
      return "another listener answered";
    case QueryReason::kTooMuchText:
      return "the lines of this tick hold too much text";
    case QueryReason::kRuleOdds:
      return "the odds of the best rule kept it silent this time";
    case QueryReason::kLineOdds:
      return "odds left out every line of the best rule this time";
    case QueryReason::kUsedUp:
      return "the best rule had nothing left to say";
    case QueryReason::kNoLine:
      return "the best rule gave no line";
  }
  return "spoken";
}

}  // namespace

std::string Wording(const Obstacle& outcome, Seconds waited, Seconds now) {
  std::string text = Cause(outcome, now);
  if (outcome.priority != 0 || outcome.own_priority != 0) {
    text += Cat("; that has ", Rank(outcome.priority), ", and this concept ",
                Rank(outcome.own_priority));
  }
  if (outcome.waits_until != kLongAgo) {
    return Cat(text, "; the concept waits for up to ",
               TimeLeft(outcome.waits_until, now));
  }
  return waited > 0
             ? Cat(text, ", after it waited ", FormatSeconds(waited), " s")
             : text;
}

std::string Wording(const RuleTrace& rule, const RuleTrace& best) {
  switch (rule.reason) {
    case RuleReason::kUnmet:
      return Cat(
          "it requires ",
          std::ranges::find_if(rule.criteria, &CriterionTrace::is_unmet)->test);
    case RuleReason::kSpent:
      return "it is 'matchonce' and has matched";
    case RuleReason::kNoScore:
      return "it scores nothing";
    case RuleReason::kTurnedOff:
      return "it has no concept, and the pack turns such rules off";
    case RuleReason::kOutscored:
      return Cat("it scores ", rule.score, " and ", best.name, " scores ",
                 best.score);
    case RuleReason::kLostDraw:
      return Cat("it tied, but the draw fell to ", best.name);
    default:
      return "the best rule";
  }
}

std::string Wording(const Abstention& why, Seconds now) {
  if (why.reason == RuleReason::kAlreadyBegun) {
    return Cat(why.opener,
               " has begun this conversation, and may ask for a reply");
  }
  if (why.reason == RuleReason::kUnknownValue) {
    return Cat("each of its lines has an unknown value, such as {", why.unknown,
               "}");
  }
  return Cat("it ", Cooling(why.scope, why.until, now));
}

}  // namespace wits
