#ifndef WITS_CORE_RULES_CRITERIA_H_
#define WITS_CORE_RULES_CRITERIA_H_

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/facts/schema.h"
#include "core/rules/spec.h"
#include "wits/messages.h"

namespace re2 {
class RE2;
}

namespace wits {

// A fact as scripts see it.
struct ScriptValue {
  enum class Kind : uint8_t { kMissing, kNumber, kText };

  static ScriptValue Number(double number) { return {Kind::kNumber, number}; }
  static ScriptValue Text(std::string_view text) {
    return {Kind::kText, 0, text};
  }
  // Refers to the text of `value`. What scripts cannot read is missing.
  static ScriptValue Of(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return Text(*text);
    if (const auto* number = std::get_if<double>(&value)) {
      return std::isfinite(*number) ? Number(*number) : ScriptValue();
    }
    const auto* flag = std::get_if<bool>(&value);
    return flag != nullptr ? Number(*flag ? 1 : 0) : ScriptValue();
  }

  explicit operator bool() const { return kind != Kind::kMissing; }
  double ToNumber() const;
  std::string ToText() const;

  Kind kind = Kind::kMissing;
  double number = 0;
  std::string_view text;
};

// One question about a query, such as "what is `health`, as a number?". It is
// asked at most once a query, and its answer is a 32-bit code.
struct Probe {
  enum class Kind : uint8_t {
    kConcept,    // The concept's index.
    kNumber,     // A code that sorts as the number does.
    kText,       // The text's index.
    kWildcard,   // 1 if it matches pattern `operand`, else 0.
    kRegex,      // Likewise.
    kBits,       // 1 if it shares a bit with `operand`, else 0.
    kCondition,  // 1 if expression `operand` holds, else 0.
    kNested,     // The bits of the sum of member list `operand`.
  };

  Kind kind = Kind::kConcept;
  KeyId key = kNoIndex;
  KeyId world_key = kNoIndex;  // X, if the key is "worldX".
  uint32_t operand = 0;
};

using ProbeId = uint32_t;
using Code = uint32_t;

inline constexpr ProbeId kConceptProbe = 0;
inline constexpr Code kUnknownText = kNoIndex;
inline constexpr Code kNoConcept = kNoIndex - 1;

// Every comparison is one interval of codes. It may wrap around, which is how
// `!=` needs no branch of its own.
struct CodeTest {
  bool Passes(Code code) const { return code - first <= span; }
  CodeTest Negated() const { return {probe, first + span + 1, ~span - 1}; }
  bool operator==(const CodeTest&) const = default;

  ProbeId probe = 0;
  Code first = 0;
  Code span = 0;  // How many more codes pass.
};

// A compiled criterion.
struct Term {
  // What the weight is multiplied by if the test passes.
  enum class Factor : uint8_t { kOne, kConcept, kSum };

  CodeTest test;
  float weight = 1;
  Factor factor = Factor::kOne;
  bool required = false;
};

// All the criteria of a pack, indexed as in its spec.
class Criteria {
 public:
  static constexpr int kMostNesting = 64;

  // The least and the most that a criterion can score.
  struct Reach {
    float least = 0;
    float most = 0;
    bool reads_concept = false;
  };

  static Criteria Compile(const ResponseSpec& spec, Schema& schema,
                          Diagnostics& diagnostics);

  const Term& term(uint32_t criterion) const { return terms_[criterion]; }
  const Reach& reach(uint32_t criterion) const { return reaches_[criterion]; }
  std::span<const Probe> probes() const { return probes_; }
  std::span<const uint32_t> members(const Probe& nested) const {
    return members_[nested.operand];
  }
  // Those that the pack names anywhere in its dialogue.
  const NameTable& concepts() const { return concepts_; }
  // The words that criteria compare other facts with.
  const NameTable& texts() const { return texts_; }

  // The answer of a probe that reads a fact.
  Code Encode(const Probe& probe, const ScriptValue& value) const;

  // The probes that read a fact for `criterion` or its members.
  std::vector<Probe> FactProbes(uint32_t criterion) const;

 private:
  friend class CriteriaCompiler;

  double NumberOf(const ScriptValue& value) const;

  std::vector<Term> terms_;
  std::vector<Reach> reaches_;
  std::vector<Probe> probes_;
  std::vector<std::vector<uint32_t>> members_;
  Enumerations enumerations_;
  NameTable concepts_;
  NameTable texts_;
  NameTable wildcards_;
  std::vector<std::shared_ptr<const re2::RE2>> regexes_;
};

// Codes sort as numbers do. An empty fact has its own, just below that of zero:
// it is within any range that zero is, but does not equal it.
Code CodeOf(float number);
inline constexpr Code kEmptyCode = 0x7FFFFFFF;

}  // namespace wits

#endif  // WITS_CORE_RULES_CRITERIA_H_
