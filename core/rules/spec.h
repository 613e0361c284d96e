#ifndef WITS_CORE_RULES_SPEC_H_
#define WITS_CORE_RULES_SPEC_H_

#include <array>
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
#include "core/rules/translations.h"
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
    kOrderTarget,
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
  bool in_place = false;    // Its reply is part of the rule.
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
  std::string audio;
  std::optional<Seconds> seconds;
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
  kActivity,
  kResponse,  // Its text names another group.
  kSilent,
};

// As scripts and lines spell it.
std::string_view NameOf(EntryType type);
std::optional<EntryType> EntryTypeNamed(std::string_view name);

// What a pair of braces in some line's text holds.
struct Placeholder {
  std::string text;
  uint32_t source = kNoIndex;  // Means something to RuleConditions.
};

// That a line has a placeholder.
struct Blank {
  uint32_t placeholder = 0;
  bool in_original = true;  // Else only a translation has it.
};

struct EntrySpec {
  // Whether it can reach the game.
  bool is_line() const {
    return type != EntryType::kResponse && type != EntryType::kSilent;
  }
  // Whether its text is words for the player, and not the name of a file.
  bool is_read() const { return type == EntryType::kPrint; }

  EntryType type = EntryType::kSilent;
  Word text;
  float weight = 1;
  bool displayfirst = false;
  bool displaylast = false;
  uint32_t delivery = 0;  // Into ResponseSpec::deliveries.
  Word key;
  std::string note;
  std::vector<Blank> blanks;  // Each once, sorted by their text.
};

struct GroupSpec {
  Word name;
  std::vector<EntrySpec> entries;
  bool permitrepeats = false;
  bool sequential = false;
  bool norepeat = false;
  bool from_script = true;
  std::string key_stem;  // What the default keys of its lines start with.
};

// Whom a cooldown silences.
enum class CooldownScope : uint8_t { kSpeaker, kGroup, kWorld };
inline constexpr auto kCooldownScopeNames =
    std::to_array<std::string_view>({"speaker", "group", "world"});

struct CooldownSpec {
  CooldownScope scope = CooldownScope::kSpeaker;
  Duration time;
  uint32_t source =
      kNoIndex;  // What gives the time instead, as in ContextSpec.
};

// How far the replies of a conversation look for someone to answer. Negative
// where none does.
struct Earshot {
  bool reaches() const { return of_anyone >= 0 || of_group >= 0; }

  float of_anyone = -1;
  float of_group = -1;
};

// Whose contexts a rule writes.
struct Audience {
  bool speaker = true;
  bool world = false;
  bool squad = false;
  bool enemy = false;
};

struct RuleSpec {
  // Whether it may match, and still leave the query to the next best rule.
  bool may_stand_aside() const {
    return !cooldowns.empty() || earshot.reaches() || has_only_blanks;
  }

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
  bool has_only_blanks = false;  // Each of its lines has a placeholder.
  std::vector<CooldownSpec> cooldowns;
  Earshot earshot;
};

// The priority of a concept that cuts nothing, and that any other cuts.
inline constexpr float kNoPriority = -std::numeric_limits<float>::infinity();

// When a concept may be spoken.
struct ConceptSpec {
  Word name;
  std::optional<float> priority;
  Seconds wait = 0;
  std::vector<CooldownSpec> cooldowns;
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
  std::vector<ConceptSpec> concepts;  // A later one adds to its namesake.
  std::vector<Placeholder> placeholders;
  std::vector<std::string> sheets;  // Their paths, in the order listed.
  // Lines are numbered through all the groups' entries. May be null.
  std::shared_ptr<const Translations> translations;
};

// The criterion by which a rule answers only `topic`.
CriterionSpec RequireConcept(const Word& topic);

// The concept by which the reply that has this name is asked for.
std::string ConceptOfReply(std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_RULES_SPEC_H_
