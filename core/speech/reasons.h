#ifndef WITS_CORE_SPEECH_REASONS_H_
#define WITS_CORE_SPEECH_REASONS_H_

#include <cstdint>

namespace wits {

// What came of asking one entity to speak a concept.
enum class QueryReason : uint8_t {
  kOpen,  // Nothing keeps it from answering so far.
  kSpoken,

  // No rule was tried.
  kDead,
  kSpeaking,
  kPausing,       // In the `delay` after its line.
  kJustAnswered,  // A follow-up on this concept, in this tick.
  kSpeakOnce,
  kRespeakDelay,

  kNoRule,
  kOtherListener,
  kTooMuchText,  // The tick's lines have passed the session's limit.

  // The best rule was played, and said nothing.
  kRuleOdds,
  kLineOdds,
  kUsedUp,  // Its `norepeat` group.
  kNoLine,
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
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_REASONS_H_
