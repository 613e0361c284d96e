#include "core/rules/criteria.h"

#include <bit>

#include "absl/container/flat_hash_set.h"
#include "re2/re2.h"

#include "core/base/text.h"
#include "core/rules/comparison.h"

namespace wits {
namespace {

std::string_view Seen(std::string_view text) {
  return text.substr(0, kMostFactBytes);
}

}  // namespace

double ScriptValue::ToNumber() const {
  return kind == Kind::kText ? LeadingNumber(text) : number;
}

std::string ScriptValue::ToText() const {
  if (kind != Kind::kNumber) return std::string(text);
  const int64_t whole = ToWhole(number);
  return static_cast<double>(whole) == number ? Cat(whole)
                                              : FormatNumber(ToFloat(number));
}

Code CodeOf(float number) {
  constexpr Code kSign = 0x80000000;
  const auto bits = std::bit_cast<Code>(number);
  return bits > kSign ? ~bits : bits | kSign;
}

double Criteria::NumberOf(const ScriptValue& value) const {
  if (value.kind != ScriptValue::Kind::kText) return value.number;
  const std::string_view text = Seen(value.text);
  if (!text.starts_with('[')) return LeadingNumber(text);
  const auto found = enumerations_.find(text);
  return found == enumerations_.end() ? 0 : found->second;
}

Code Criteria::Encode(const Probe& probe, const ScriptValue& value) const {
  const bool is_number = value.kind == ScriptValue::Kind::kNumber;
  switch (probe.kind) {
    case Probe::Kind::kConcept:
      if (!value) return kNoConcept;
      return is_number ? kUnknownText : concepts_.Find(Seen(value.text));
    case Probe::Kind::kNumber:
      if (!is_number && value.text.empty()) return kEmptyCode;
      return CodeOf(ToFloat(NumberOf(value)));
    case Probe::Kind::kText:
      // Text that spells a number is compared as one, so none is in the table.
      return value.text.empty() ? kUnknownText : texts_.Find(Seen(value.text));
    case Probe::Kind::kWildcard:
      return MatchesWildcard(wildcards_[probe.operand], value.ToText());
    case Probe::Kind::kRegex:
      return RE2::FullMatch(value.ToText().substr(0, kMostFactBytes),
                            *regexes_[probe.operand]);
    case Probe::Kind::kBits:
      return (ToWhole(NumberOf(value)) & probe.operand) != 0;
    case Probe::Kind::kCondition:
    case Probe::Kind::kNested:
      break;
  }
  return 0;
}

std::vector<Probe> Criteria::FactProbes(uint32_t criterion) const {
  std::vector<Probe> found;
  absl::flat_hash_set<uint32_t> seen = {criterion};
  for (std::vector<uint32_t> waiting = {criterion}; !waiting.empty();) {
    const Probe& probe = probes_[terms_[waiting.back()].test.probe];
    waiting.pop_back();
    if (probe.key != kNoIndex) found.push_back(probe);
    if (probe.kind != Probe::Kind::kNested) continue;
    for (const uint32_t member : members(probe)) {
      if (seen.insert(member).second) waiting.push_back(member);
    }
  }
  return found;
}

}  // namespace wits
