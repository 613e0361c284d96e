#include "core/lint/requirements.h"

#include <algorithm>

namespace wits {
namespace {

constexpr Code kLastCode = UINT32_MAX;

}  // namespace

CodeSet Passing(const CodeSet& codes, const CodeTest& test) {
  CodeSet passing;
  const auto keep = [&](Code low, Code high) {
    for (const auto& [first, last] : codes) {
      if (first > high || last < low) continue;
      passing.emplace_back(std::max(first, low), std::min(last, high));
    }
  };
  const Code last = test.first + test.span;
  if (last >= test.first) {
    keep(test.first, last);
  } else {
    keep(0, last);
    keep(test.first, kLastCode);
  }
  return passing;
}

CodeSet Requirements::Answers(ProbeId id) const {
  if (const auto found = answers_.find(id); found != answers_.end()) {
    return found->second;
  }
  if (id != kConceptProbe) return {{0, kLastCode}};
  return {{0, criteria_.concepts().size()}, {kUnknownText, kUnknownText}};
}

void Requirements::Require(uint32_t criterion) {
  const CodeTest& test = criteria_.term(criterion).test;
  const Probe& probe = criteria_.probes()[test.probe];
  if (probe.kind == Probe::Kind::kCondition) {
    conditions_.push_back({review_.pack.rule_conditions()[probe.operand]});
    return;
  }
  if (review_.budget.exhausted()) return;
  const CodeSet& left = answers_[test.probe] =
      Passing(Answers(test.probe), test);
  review_.budget.Spend(left.size());
  const CriterionSpec& spec = review_.specs.responses.criteria[criterion];
  if (spec.members.empty() && !spec.comparison.negated &&
      spec.comparison.kind == Comparison::Kind::kText) {
    texts_.emplace(probe.key, spec.comparison.text);
  }
}

Verdict Requirements::Judge(uint32_t criterion) {
  if (review_.budget.exhausted()) return Verdict::kMaybe;
  const CodeTest& test = criteria_.term(criterion).test;
  const Probe& probe = criteria_.probes()[test.probe];
  if (probe.kind == Probe::Kind::kCondition) {
    return JudgeCondition(review_.pack.rule_conditions()[probe.operand]);
  }
  const CodeSet answers = Answers(test.probe);
  review_.budget.Spend(2 + answers.size());
  if (Passing(answers, test).empty()) return Verdict::kNo;
  // Equal text may differ in letter case, which a regular expression heeds.
  if (const auto text = texts_.find(probe.key);
      text != texts_.end() && probe.kind != Probe::Kind::kRegex) {
    return test.Passes(criteria_.Encode(probe, ScriptValue::Text(text->second)))
               ? Verdict::kYes
               : Verdict::kNo;
  }
  if (probe.kind == Probe::Kind::kNested) {
    auto known = nested_.find(test.probe);
    if (known == nested_.end()) {
      known = nested_.emplace(test.probe, JudgeMembers(probe)).first;
    }
    if (known->second != Verdict::kMaybe) return known->second;
  }
  return Passing(answers, test.Negated()).empty() ? Verdict::kYes
                                                  : Verdict::kMaybe;
}

Verdict Requirements::JudgeCondition(NodeId condition) {
  const auto can = [&](bool holds) {
    std::vector<Claim> claims = conditions_;
    claims.push_back({condition, holds});
    return review_.prover.CanHold(std::move(claims));
  };
  if (!can(true)) return Verdict::kNo;
  return can(false) ? Verdict::kMaybe : Verdict::kYes;
}

// It matches unless its members add up to zero.
Verdict Requirements::JudgeMembers(const Probe& nested) {
  bool can_score = false;
  bool must_score = false;
  bool can_cancel = false;
  for (const uint32_t member : criteria_.members(nested)) {
    const Criteria::Reach& reach = criteria_.reach(member);
    const Verdict verdict = Judge(member);
    if (verdict == Verdict::kNo) continue;
    can_score |= reach.least != 0 || reach.most != 0;
    can_cancel |= reach.least < 0;
    must_score |= verdict == Verdict::kYes && reach.most > 0 &&
                  criteria_.term(member).factor != Term::Factor::kSum;
  }
  if (!can_score) return Verdict::kNo;
  return must_score && !can_cancel ? Verdict::kYes : Verdict::kMaybe;
}

}  // namespace wits
