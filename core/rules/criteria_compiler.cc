#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "re2/re2.h"

#include "core/base/text.h"
#include "core/rules/comparison.h"
#include "core/rules/criteria.h"

namespace wits {
namespace {

constexpr size_t kMostRegexes = 1000;
constexpr int64_t kMostRegexBytes = 256 << 10;
// Leaves room for any rule to add up its criteria within a float.
constexpr float kMostScore = 1e30F;

// No probe of the concept answers this.
constexpr CodeTest kNeverPasses = {kConceptProbe, kNoConcept - 1, 0};

CodeTest RangeTest(ProbeId probe, Comparison::Bound low,
                   Comparison::Bound high) {
  const auto lowest = [](float bound) {
    return bound == 0 ? kEmptyCode : CodeOf(bound);
  };
  const Code first = low.inclusive ? lowest(low.value) : CodeOf(low.value) + 1;
  const Code last =
      high.inclusive ? CodeOf(high.value) : lowest(high.value) - 1;
  return first <= last ? CodeTest{probe, first, last - first} : kNeverPasses;
}

}  // namespace

class CriteriaCompiler {
 public:
  CriteriaCompiler(const ResponseSpec& spec, Schema& schema,
                   Diagnostics& diagnostics)
      : spec_(spec),
        schema_(schema),
        diagnostics_(diagnostics),
        heights_(spec.criteria.size(), kWaiting) {}

  Criteria Compile() && {
    out_.enumerations_ = spec_.enumerations;
    out_.probes_.push_back({.kind = Probe::Kind::kConcept});
    if (!spec_.criteria.empty()) {
      out_.probes_[kConceptProbe].key = schema_.AddScriptKey(kConceptKey);
    }
    out_.terms_.resize(spec_.criteria.size(), {kNeverPasses});
    out_.reaches_.resize(spec_.criteria.size());
    for (uint32_t i = 0; i < spec_.criteria.size(); ++i) Require(i, 0);
    for (const Delivery& delivery : spec_.deliveries) {
      if (delivery.then) out_.concepts_.Intern(delivery.then->topic);
    }
    for (const ConceptSpec& each : spec_.concepts) {
      out_.concepts_.Intern(each.name.text);
    }
    return std::move(out_);
  }

 private:
  // In place of a height.
  static constexpr int kWaiting = -1;
  static constexpr int kCompiling = -2;

  void Require(uint32_t index, int depth) {
    if (heights_[index] != kWaiting) return;
    const CriterionSpec& criterion = spec_.criteria[index];
    if (criterion.members.empty()) {
      CompilePlain(criterion, out_.terms_[index], out_.reaches_[index]);
      heights_[index] = 0;
    } else {
      heights_[index] = kCompiling;
      heights_[index] = CompileNested(index, depth);
    }
  }

  void CompilePlain(const CriterionSpec& criterion, Term& term,
                    Criteria::Reach& reach) {
    const bool on_concept = EqualsIgnoringCase(criterion.key, kConceptKey);
    term = {TestOf(criterion), criterion.weight,
            on_concept ? Term::Factor::kConcept : Term::Factor::kOne,
            criterion.required};
    const float points = criterion.weight * (on_concept ? kConceptWeight : 1);
    reach = {std::min(points, 0.0F), std::max(points, 0.0F), on_concept};
  }

  // Returns how many levels are below it; a faulty one is left with none.
  int CompileNested(uint32_t index, int depth) {
    const CriterionSpec& criterion = spec_.criteria[index];
    const auto fail = [&](const auto&... reason) {
      diagnostics_.Error(
          criterion.name.pos,
          Cat("criterion ", Quoted(criterion.name.text), reason...));
      return 0;
    };
    Criteria::Reach sum;
    int height = 0;
    for (const uint32_t member : criterion.members) {
      if (heights_[member] == kCompiling) return fail(" contains itself");
      if (depth < Criteria::kMostNesting) Require(member, depth + 1);
      height = std::max(height, heights_[member] + 1);
      if (heights_[member] == kWaiting || height > Criteria::kMostNesting) {
        return fail(" nests more than ", Criteria::kMostNesting, " deep");
      }
      sum.least += out_.reaches_[member].least;
      sum.most += out_.reaches_[member].most;
      sum.reads_concept |= out_.reaches_[member].reads_concept;
    }
    const auto [least, most] = std::minmax(
        {sum.least * criterion.weight, sum.most * criterion.weight});
    if (!(std::max({-least, most, -sum.least, sum.most}) <= kMostScore)) {
      return fail(" can score more than a number holds");
    }
    const auto list = static_cast<uint32_t>(out_.members_.size());
    out_.members_.push_back(criterion.members);
    const CodeTest is_zero = {Ask(Probe::Kind::kNested, {}, list), 0};
    out_.terms_[index] = {is_zero.Negated(), criterion.weight,
                          Term::Factor::kSum, criterion.required};
    out_.reaches_[index] = {least, most, sum.reads_concept};
    return height;
  }

  CodeTest TestOf(const CriterionSpec& criterion) {
    if (criterion.condition != kNoIndex) {
      return {Ask(Probe::Kind::kCondition, {}, criterion.condition), 1};
    }
    const Comparison& comparison = criterion.comparison;
    const std::string_view key = criterion.key;
    CodeTest test;
    switch (comparison.kind) {
      case Comparison::Kind::kNothing:
        return kNeverPasses;
      case Comparison::Kind::kRange:
        return RangeTest(Ask(Probe::Kind::kNumber, key), comparison.low,
                         comparison.high);
      case Comparison::Kind::kNumber:
        test = {Ask(Probe::Kind::kNumber, key), CodeOf(comparison.number)};
        if (comparison.negated && comparison.number == 0) {
          test = {test.probe, kEmptyCode, 1};
        }
        break;
      case Comparison::Kind::kText:
        test = TextTest(criterion);
        break;
      case Comparison::Kind::kWildcard:
        test = {Ask(Probe::Kind::kWildcard, key,
                    out_.wildcards_.Intern(comparison.text)),
                1};
        break;
      case Comparison::Kind::kRegex:
        if (!AddRegex(criterion)) return kNeverPasses;
        test = {Ask(Probe::Kind::kRegex, key, out_.regexes_.size() - 1), 1};
        KeepSpellings(out_.probes_[test.probe]);
        break;
      case Comparison::Kind::kBits:
        test = {Ask(Probe::Kind::kBits, key, comparison.bits), 1};
        break;
    }
    return comparison.negated ? test.Negated() : test;
  }

  CodeTest TextTest(const CriterionSpec& criterion) {
    const std::string& text = criterion.comparison.text;
    if (text.size() > kMostFactBytes) {
      diagnostics_.Warning(criterion.name.pos,
                           Cat("no fact can equal ", Quoted(text), ", as only ",
                               kMostFactBytes, " bytes of one are compared"),
                           {"long-value", text});
    }
    if (EqualsIgnoringCase(criterion.key, kConceptKey)) {
      return {kConceptProbe, out_.concepts_.Intern(text)};
    }
    return {Ask(Probe::Kind::kText, criterion.key), out_.texts_.Intern(text)};
  }

  void KeepSpellings(const Probe& probe) {
    for (const FactId fact : {schema_.Find(Scope::kEntity, probe.key),
                              schema_.Find(Scope::kWorld, probe.key),
                              schema_.Find(Scope::kWorld, probe.world_key)}) {
      if (fact != kNoIndex && schema_.fact(fact).type == FactType::kSymbol) {
        schema_.mutable_fact(fact).keeps_spelling = true;
      }
    }
  }

  bool AddRegex(const CriterionSpec& criterion) {
    if (out_.regexes_.size() == kMostRegexes) {
      diagnostics_.Error(criterion.name.pos,
                         Cat("a pack may have at most ", kMostRegexes,
                             " regular expressions"));
      return false;
    }
    RE2::Options options(RE2::Quiet);
    options.set_max_mem(kMostRegexBytes);
    auto regex =
        std::make_shared<const RE2>(criterion.comparison.text, options);
    const bool ok = regex->ok();
    if (!ok) {
      diagnostics_.Warning(criterion.name.pos,
                           Cat("this regular expression never matches: ",
                               Quoted(regex->error())),
                           {"bad-pattern", regex->error()});
    }
    out_.regexes_.push_back(std::move(regex));
    return ok;
  }

  // Criteria that ask the same share a probe.
  ProbeId Ask(Probe::Kind kind, std::optional<std::string_view> key,
              size_t operand = 0) {
    constexpr std::string_view kWorld = "world";
    Probe probe{.kind = kind, .operand = static_cast<uint32_t>(operand)};
    if (key) probe.key = schema_.AddScriptKey(*key);
    const auto [entry, added] = probe_ids_.try_emplace(
        std::tuple(kind, probe.key, probe.operand), out_.probes_.size());
    if (!added) return entry->second;
    if (key && StartsWithIgnoringCase(*key, kWorld)) {
      probe.world_key = schema_.AddScriptKey(key->substr(kWorld.size()));
    }
    out_.probes_.push_back(probe);
    return entry->second;
  }

  const ResponseSpec& spec_;
  Schema& schema_;
  Diagnostics& diagnostics_;
  Criteria out_;
  std::vector<int> heights_;
  absl::flat_hash_map<std::tuple<Probe::Kind, KeyId, uint32_t>, ProbeId>
      probe_ids_;
};

Criteria Criteria::Compile(const ResponseSpec& spec, Schema& schema,
                           Diagnostics& diagnostics) {
  return CriteriaCompiler(spec, schema, diagnostics).Compile();
}

}  // namespace wits
