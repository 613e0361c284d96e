#ifndef WITS_CORE_EXPLAIN_EXPLANATION_H_
#define WITS_CORE_EXPLAIN_EXPLANATION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json/fields.h"
#include "core/speech/reasons.h"
#include "wits/messages.h"

namespace wits {

// A fact that a game can send, and a value of it.
struct FactValue {
  bool operator==(const FactValue&) const = default;

  EntityId id = 0;  // Zero for the world.
  std::string name;
  Value value;

  WITS_JSON(FactValue, id, name, value)
};

// One condition, as written, and how it came out.
struct GateTrace {
  std::string kind;  // "when", "until", "fail", "where", "trigger" or "exit".
  std::string text;
  bool holds = false;
  // The facts that it names, derived ones too, and terms such as `count(..)`.
  std::vector<FactValue> reads;
  std::string verdict;  // Where `holds` would mislead: why it was not taken.

  WITS_JSON(Gate, kind, text, holds, reads, verdict)
};

struct ConsiderationTrace {
  std::string text;
  std::optional<float> input;  // Nothing if it is unknown.
  float output = 0;            // Of the curve, before compensation.
  // Only where a bound is an expression, and both are known.
  std::optional<std::array<float, 2>> range;

  WITS_JSON(ConsiderationTrace, text, input, output, range)
};

// An expression that stands for a number, and what it counted as.
struct AmountTrace {
  std::string kind;  // "weight" or "limit".
  std::string text;
  float value = 0;
  std::vector<FactValue> reads;  // As for a GateTrace.

  WITS_JSON(AmountTrace, kind, text, value, reads)
};

// A role that could not be filled.
struct ShortageTrace {
  struct Refusal {
    EntityId id = 0;
    std::string reason;  // Reads on from the id.

    WITS_JSON(Declined, id, reason)
  };

  uint32_t role = 0;   // From 1.
  std::string option;  // Its `do`.
  uint32_t least = 0;
  std::vector<Refusal> declined;  // The nearest of those who did, by id.
  uint32_t left_out = 0;          // The rest of them.

  WITS_JSON(Shortage, role, option, least, declined, left_out)
};

// An option for one target, or for none.
struct CandidateTrace {
  EntityId target = 0;
  std::optional<Position> at;  // In place of that.
  std::vector<GateTrace> gates;
  std::vector<AmountTrace> amounts;
  std::vector<ConsiderationTrace> considerations;
  float score = 0;  // A behavior's, without momentum.
  // Those that fill its target's claim; or with no target, its limit.
  std::vector<EntityId> holders;
  std::optional<ShortageTrace> shortage;
  bool chosen = false;
  std::string verdict;  // Why it was or was not, in a few words.

  WITS_JSON(Candidate, target, at, gates, amounts, considerations, score,
            holders, shortage, chosen, verdict)
};

enum class OptionKind : uint8_t { kBehavior, kTactic };
inline constexpr auto kOptionKindNames =
    std::to_array<std::string_view>({"behavior", "tactic"});
WITS_JSON_ENUM(OptionKind, OptionKind, kOptionKindNames)

struct OptionTrace {
  std::string name;
  OptionKind kind = OptionKind::kBehavior;
  float priority = 0;
  bool chosen = false;
  // It is running to its end, or a leader gave it, so it was not weighed.
  bool committed = false;
  std::string verdict;                     // That of its best candidate.
  std::vector<CandidateTrace> candidates;  // The best first.
  uint32_t left_out = 0;                   // Targets beyond `max_targets`.
  std::optional<float> share;  // Of the draw, if it took part in one.

  WITS_JSON(OptionTrace, name, kind, priority, chosen, committed, verdict,
            candidates, left_out, share)
};

// Where an option with steps stands as the tick ends.
struct StepTrace {
  uint32_t number = 0;  // From 1.
  uint32_t count = 0;
  std::string job;
  EntityId target = 0;
  std::optional<Position> at;
  std::vector<GateTrace> gates;
  std::optional<double> seconds_left;  // Of its `max_time`.

  WITS_JSON(Step, number, count, job, target, at, gates, seconds_left)
};

// A joint action as the tick ends.
struct JointTrace {
  struct Partner {
    EntityId id = 0;
    uint32_t role = 0;  // From 1.
    std::string option;
    EntityId target = 0;
    std::optional<Position> at;

    WITS_JSON(Partner, id, role, option, target, at)
  };

  EntityId leader = 0;
  std::string option;             // The leader's.
  std::vector<Partner> partners;  // Those that are still in it, by id.

  WITS_JSON(Joint, leader, option, partners)
};

struct CriterionTrace {
  bool is_unmet() const { return required && !matches; }

  std::string name;  // Empty if it is written inside the rule.
  std::string test;  // Such as "health < 50".
  Value seen;        // Null if the fact is missing, or it tests no one fact.
  bool required = false;
  bool matches = false;
  float points = 0;
  std::vector<FactValue> reads;  // Of an expression, as for a GateTrace.

  WITS_JSON(CriterionTrace, name, test, seen, required, matches, points, reads)
};

struct RuleTrace {
  std::string name;
  float score = 0;
  bool chosen = false;
  std::string verdict;
  std::vector<CriterionTrace> criteria;
  RuleReason reason = RuleReason::kBest;  // What `verdict` words.
  std::optional<float> share;  // Of the draw, if it tied for the best.

  WITS_JSON(RuleTrace, name, score, chosen, verdict, criteria, share)
};

// A concept that the entity was asked to speak.
struct QueryTrace {
  std::string topic;
  std::string verdict;
  std::vector<RuleTrace> rules;  // The winner, then its nearest rivals.
  QueryReason reason = QueryReason::kOpen;  // What `verdict` words.
  // The rule that was asked about is one for this concept.
  bool suits_inquiry = false;
  Seconds waited = 0;  // For the speaker to be free, so far.
  bool waits = false;  // It goes on waiting.
  uint32_t cuts = 0;   // The line that its answer has cut.

  WITS_JSON(QueryTrace, Keyed("concept", topic), verdict, rules, waited, waits,
            cuts)
};

// A state that the NPC was in or passed through.
struct StateTrace {
  std::string name;
  std::string because;  // What led here; empty for where it already was.

  WITS_JSON(StateTrace, name, because)
};

WITS_JSON_FOR(Order, Order, it.id, it.order, it.state, it.option, it.job,
              it.modifier, it.target, it.at, it.score, it.params)
WITS_JSON_FOR(Line, Line, it.id, it.line, Keyed("concept", it.topic), it.rule,
              it.type, it.text, it.key, it.cuts)

// What one entity did in one tick, and why.
struct Explanation {
  EntityId id = 0;
  double time = 0;
  bool exists = false;
  std::string archetype;
  std::string summary;  // One sentence.

  std::vector<StateTrace> path;  // It ends in the present state.
  std::vector<GateTrace> exits;  // Of the state that it began the tick in.
  // Those of the present state, and the one that it does as a partner.
  std::vector<OptionTrace> options;
  std::optional<StepTrace> step;
  std::optional<JointTrace> joint;  // If it leads one or is a partner in one.
  std::vector<QueryTrace> queries;
  std::optional<Order> order;  // If one was given in this tick.
  std::vector<Line> lines;

  // The game's facts that the option or rule asked about, and its rivals,
  // depend on, each with values worth trying. Only filled for Inquiry::about.
  struct Lever {
    FactValue fact;
    std::vector<Value> values;
  };
  std::vector<Lever> levers;

  WITS_JSON(Explanation, id, time, exists, archetype, summary, path, exits,
            options, step, joint, queries, order, lines)
};

// What to explain.
struct Inquiry {
  EntityId id = 0;
  // A rule to trace even if it is no near rival, or an option.
  std::string about;
};

// What kept an option or a rule from winning.
struct WhyNot {
  std::string name;  // As the pack spells it.
  bool won = false;
  std::string reason;
  // The smallest change of one fact with which it won, or took part in the draw
  // that decided, when the tick was run again.
  std::optional<FactValue> change;
  Value was;
  // Of that draw, or with no change of the one that it lost.
  std::optional<float> share;

  WITS_JSON(WhyNot, name, won, reason, change, was, share)
};

// The answer to an Inquiry.
struct Account {
  Explanation explanation;
  std::optional<WhyNot> why_not;  // If it asked about an option or a rule.
};

// A user's text, kept on one line and free of control characters.
std::string OneLine(std::string text);
std::string ToText(const Value& value);
// " 7", " at [1, 2, 0]", or nothing.
std::string AimText(EntityId target, const std::optional<Position>& at);
// To the millisecond.
std::string FormatSeconds(double seconds);

// For a terminal. Each ends in a newline.
std::string ToText(const Account& account);
std::string ToText(const Explanation& explanation);
std::string ToText(const WhyNot& why_not);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_EXPLANATION_H_
