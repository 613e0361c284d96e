#include "core/rules/rule_search.h"

#include <algorithm>
#include <bit>

#include "core/rules/prefetch.h"

namespace wits {

RuleSearch::RuleSearch(const ResponseProgram& program)
    : program_(program), answers_(program.criteria().probes().size()) {}

float RuleSearch::Run(QuerySource& source, std::span<const uint8_t> retired,
                      RuleFilter* filter) {
  Begin(source);
  retired_ = retired;
  filter_ = filter;
  best_ = kLeastScore;
  winners_.clear();
  Visit(RuleIndex::kRoot);
  if (winners_.empty()) return 0;
  if (winners_.size() > 1) std::ranges::sort(winners_);
  return best_;
}

bool RuleSearch::Passes(uint32_t criterion, QuerySource& source) {
  Begin(source);
  return Passes(criterion);
}

bool RuleSearch::Passes(uint32_t criterion) {
  const CodeTest& test = program_.criteria().term(criterion).test;
  return test.Passes(Ask(test.probe));
}

void RuleSearch::Begin(QuerySource& source) {
  source_ = &source;
  if (++query_ == 0) {
    std::ranges::fill(answers_, Answer());
    query_ = 1;
  }
  has_concept_ = Fetch(kConceptProbe) != kNoConcept;
}

Code RuleSearch::Fetch(ProbeId id) {
  const Criteria& criteria = program_.criteria();
  const Probe& probe = criteria.probes()[id];
  Code code = 0;
  if (probe.kind == Probe::Kind::kNested) {
    float sum = 0;
    for (const uint32_t member : criteria.members(probe)) {
      sum += Points(criteria.term(member));
    }
    code = std::bit_cast<Code>(sum);
  } else {
    code = source_->Answer(id, probe);
  }
  answers_[id] = {query_, code};
  return code;
}

void RuleSearch::Visit(uint32_t node) {
  const RuleIndex& index = program_.index();
  while (node != kNoIndex && index.node(node).best >= best_) {
    const RuleIndex::Node& at = index.node(node);
    if (at.probe == kNoIndex) return VisitLeaf(at);
    const uint32_t child = index.Child(at, Ask(at.probe));
    if (at.rest == kNoIndex) {
      node = child;
    } else {
      Visit(child);
      node = at.rest;
    }
  }
}

void RuleSearch::VisitLeaf(const RuleIndex::Node& leaf) {
  const RuleIndex& index = program_.index();
  const auto passes = [&](const RuleIndex::Candidate& candidate) {
    if (!candidate.gate.Passes(Ask(candidate.gate.probe))) return false;
    for (const CodeTest& test : index.filters(candidate)) {
      if (!test.Passes(Ask(test.probe))) return false;
    }
    return retired_.empty() || retired_[candidate.rule] == 0;
  };
  for (const RuleIndex::Candidate& candidate : index.candidates(leaf)) {
    if (candidate.best < best_) return;
    if (!passes(candidate)) continue;
    Prefetch(program_.rules()[candidate.rule]);
    const float score = candidate.exact && has_concept_
                            ? candidate.best
                            : Score(program_.rules()[candidate.rule]);
    if (score < best_) continue;
    if (candidate.may_stand_aside && filter_ != nullptr &&
        !filter_->Admits(candidate.rule)) {
      continue;
    }
    if (score > best_) winners_.clear();
    best_ = score;
    winners_.push_back(candidate.rule);
  }
}

float RuleSearch::Score(const ResponseProgram::Rule& rule) {
  float score = rule.bonus;
  for (const uint32_t criterion : rule.criteria) {
    score += Points(program_.criteria().term(criterion));
  }
  return score > 0 && rule.forceweight != 0 ? rule.forceweight : score;
}

float RuleSearch::Points(const Term& term) {
  const Code code = Ask(term.test.probe);
  if (!term.test.Passes(code)) return 0;
  if (term.factor == Term::Factor::kSum) {
    return std::bit_cast<float>(code) * term.weight;
  }
  const bool weighty = term.factor == Term::Factor::kConcept && has_concept_;
  return weighty ? kConceptWeight * term.weight : term.weight;
}

}  // namespace wits
