#ifndef WITS_CORE_RULES_SPEC_H_
#define WITS_CORE_RULES_SPEC_H_

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "wits/messages.h"

namespace wits {

// The fact that holds what a query asks about, and how much it counts.
inline constexpr std::string_view kConceptKey = "concept";
inline constexpr float kConceptWeight = 5;

// Keeps the times in a script finite.
inline constexpr Seconds kMostSeconds = 1e9;

// The values of enumeration symbols, by "[Name::key]".
using Enumerations = NameMap<float>;

// What a criterion asks of its fact.
struct Comparison {
  enum class Kind : uint8_t {
    kNothing,  // It never matches.
    kRange,
    kNumber,
    kText,
    kWildcard,
    kRegex,
    kBits,
  };
  struct Bound {
    float value = 0;
    bool inclusive = true;
  };

  Kind kind = Kind::kNothing;
  bool negated = false;
  Bound low = {-std::numeric_limits<float>::infinity()};
  Bound high = {std::numeric_limits<float>::infinity()};
  float number = 0;
  uint32_t bits = 0;
  std::string text;
};

// A nested criterion if it has members, an expression if it has a condition,
// and otherwise a test of one fact.
struct CriterionSpec {
  Word name;  // Has only a position if it was written inside a rule.
  std::string key;
  Comparison comparison;
  std::vector<uint32_t> members;
  uint32_t condition = kNoIndex;  // Means something to RuleConditions.
  float weight = 1;
  bool required = false;
  SourcePos value_pos;  // Of a test of one fact.
};

// A change to one context.
struct ContextSpec {
  enum class Op : uint8_t { kSet, kAdd, kMultiply, kDivide, kToggle };

  Word key;
  Op op = Op::kSet;
  Value value;           // Or the operand, as a number.
  Seconds duration = 0;  // Zero is for ever.
  // What may give the value instead; it means something to RuleConditions.
  uint32_t source = kNoIndex;
};

// Asks someone to answer a line.
struct FollowUpSpec {
  // Saved sessions hold these numbers: add to the end only.
  enum class Target : uint8_t {
    kSelf,
    kSubject,
    kFrom,
    kAny,
    kAll,
    kGroup,  // As kAny, among the speaker's group.
    kNamed,
  };

  // A fact that is worked out for the speaker, when the line is chosen.
  struct ComputedFact {
    std::string name;
    uint32_t source = kNoIndex;  // Means something to RuleConditions.
  };

  Target target = Target::kSelf;
  std::string name;  // For kNamed.
  std::string topic;
  std::vector<NamedValue> facts;
  std::vector<ComputedFact> computed_facts;
  Duration delay;
  bool from_start = false;  // The delay counts from the start of the line.
  std::optional<float> range;
  SourcePos topic_pos;
};

// Whom `then NAME` asks: a keyword's meaning, or else kNamed.
FollowUpSpec::Target TargetNamed(std::string_view name);

// How a line is played, and what comes of it.
struct Delivery {
  Duration predelay;
  Duration delay;
  Duration weapondelay;
  Duration respeakdelay;
  int odds = 100;
  bool speakonce = false;
  bool noscene = false;
  bool stop_on_nonidle = false;
  std::string soundlevel;
  std::optional<Fire> fire;
  std::shared_ptr<const FollowUpSpec> then;  // May be null.
};

enum class EntryType : uint8_t {
  kSpeak,
  kSentence,
  kScene,
  kPrint,
  kEntityIo,
  kVscript,
  kVscriptFile,
  kResponse,  // Its text names another group.
  kSilent,
};

// As scripts and lines spell it.
std::string_view NameOf(EntryType type);
std::optional<EntryType> EntryTypeNamed(std::string_view name);

struct EntrySpec {
  EntryType type = EntryType::kSilent;
  Word text;
  float weight = 1;
  bool displayfirst = false;
  bool displaylast = false;
  uint32_t delivery = 0;  // Into ResponseSpec::deliveries.
};

struct GroupSpec {
  Word name;
  std::vector<EntrySpec> entries;
  bool permitrepeats = false;
  bool sequential = false;
  bool norepeat = false;
  bool from_script = true;
};

// Whose contexts a rule writes.
struct Audience {
  bool speaker = true;
  bool world = false;
  bool squad = false;
  bool enemy = false;
};

struct RuleSpec {
  Word name;
  std::vector<uint32_t> criteria;
  std::vector<uint32_t> groups;
  std::vector<ContextSpec> contexts;
  Audience audience;
  float bonus = 0;          // What its score starts from.
  uint8_t forceweight = 0;  // Unless zero, replaces a positive score.
  uint8_t odds = 100;       // How often in 100 it speaks once it has won.
  bool matchonce = false;
  bool from_script = true;
};

// A pack's `speech` settings.
struct SpeechSpec {
  std::optional<Seconds> line_time;
  float range = 1800;  // Of follow-ups to whoever is near.
  bool conceptless_rules = true;
  std::string encoding = kDefaultEncoding;  // Of the scripts.
};

// All the dialogue of one pack.
struct ResponseSpec {
  SpeechSpec speech;
  Enumerations enumerations;
  std::vector<CriterionSpec> criteria;
  std::vector<Delivery> deliveries = {Delivery()};  // Most share the first.
  std::vector<GroupSpec> groups;
  std::vector<RuleSpec> rules;
};

}  // namespace wits

#endif  // WITS_CORE_RULES_SPEC_H_
