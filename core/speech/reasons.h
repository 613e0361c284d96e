#ifndef WITS_CORE_SPEECH_REASONS_H_
#define WITS_CORE_SPEECH_REASONS_H_

#include <cstdint>
#include <string_view>

#include "core/base/clock.h"
#include "core/rules/spec.h"

namespace wits {

// What came of asking one entity to speak a concept.
enum class QueryReason : uint8_t {
  kOpen,  // Nothing keeps it from answering so far.
  kSpoken,

  // No rule was tried.
  kDead,
  kSpeaking,
  kPausing,  // In the `delay` after its line.
  kInConversation,
  kJustAnswered,  // A follow-up on this concept, in this tick.
  kSpeakOnce,
  kRespeakDelay,
  kCoolingDown,
  kWaitedInVain,

  kNoRule,
  kOtherListener,
  kTooMuchText,  // The tick's lines have passed the session's limit.

  // The best rule was played, and said nothing.
  kRuleOdds,
  kLineOdds,
  kUsedUp,  // Its `norepeat` group.
  kNoLine,
};

// Why no rule is tried.
struct Obstacle {
  explicit operator bool() const { return reason != QueryReason::kOpen; }
  bool is_busy() const {
    return reason >= QueryReason::kSpeaking &&
           reason <= QueryReason::kInConversation;
  }

  QueryReason reason = QueryReason::kOpen;
  Seconds until = kNever;  // If time ends it.
  // Of what keeps the speaker busy, and of the concept that is asked.
  float priority = 0;
  float own_priority = 0;
  CooldownScope scope = CooldownScope::kSpeaker;
  Seconds waits_until = kLongAgo;  // If the concept waits for its speaker.
};

// How one rule fared in a query.
enum class RuleReason : uint8_t {
  kBest,
  kUnmet,  // A required criterion fails.
  kSpent,  // It is `matchonce`.
  kNoScore,
  kTurnedOff,  // By `conceptless_rules`.
  kOutscored,
  kLostDraw,

  // It stood aside.
  kCoolingDown,
  kAlreadyBegun,  // Its conversation, by someone who may ask this speaker.
  kUnknownValue,  // In each of its lines.
};

// Why a rule stands aside.
struct Abstention {
  RuleReason reason = RuleReason::kCoolingDown;
  Seconds until = kNever;  // These two are of a cooldown.
  CooldownScope scope = CooldownScope::kSpeaker;
  EntityId opener = 0;       // Of the conversation.
  std::string_view unknown;  // What some pair of braces holds.
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_REASONS_H_
