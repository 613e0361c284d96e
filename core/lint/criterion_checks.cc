#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/requirements.h"

namespace wits {
namespace {

using Kind = Comparison::Kind;

// An apostrophe inside a word is no stray.
std::string WithoutStrays(std::string_view text) {
  constexpr std::string_view kStrayAtEnds = "'\" \t\n";
  text.remove_prefix(
      std::min(text.find_first_not_of(kStrayAtEnds), text.size()));
  std::string clean(text.substr(0, text.find_last_not_of(kStrayAtEnds) + 1));
  std::erase_if(clean,
                [](char c) { return c == '"' || c == '\t' || c == '\n'; });
  return clean;
}

class CriterionChecker {
 public:
  explicit CriterionChecker(const Review& review)
      : review_(review),
        schema_(review.pack.schema()),
        spec_(review.specs.responses) {
    for (const RuleSpec& rule : spec_.rules) {
      for (const ContextSpec& context : rule.contexts) {
        const FactId fact = FactFor(context.key.text);
        if (fact != kNoIndex && schema_.fact(fact).writer == Writer::kMemory) {
          continue;
        }
        hidden_.Intern(context.key.text);
        hidden_.Intern(Cat(kWorldPrefix, context.key.text));
      }
    }
    for (const Delivery& delivery : spec_.deliveries) {
      if (!delivery.then) continue;
      for (const NamedValue& fact : delivery.then->facts) {
        hidden_.Intern(fact.name);
      }
    }
  }

  void Check(uint32_t index) {
    const CriterionSpec& criterion = spec_.criteria[index];
    if (criterion.key.empty() || !criterion.members.empty()) return;
    if (!criterion.name && CheckKeyword(criterion)) return;
    if (CheckStrays("key", criterion.key, criterion.name.pos)) return;
    const Comparison& comparison = criterion.comparison;
    if (comparison.kind == Kind::kText &&
        CheckStrays("value", comparison.text, criterion.value_pos)) {
      return;
    }
    if (comparison.kind == Kind::kRange &&
        Requirements(review_).Judge(index) == Verdict::kNo) {
      return review_.Warn(criterion.value_pos, {"empty-range", criterion.key},
                          "this test of ", Quoted(criterion.key),
                          " never matches: no number is within its bounds");
    }
    if (!hidden_.Contains(criterion.key)) CheckAgainstFact(index);
  }

 private:
  // Any word that a rule does not know starts a test of a fact.
  bool CheckKeyword(const CriterionSpec& criterion) const {
    static const std::vector<std::string> keywords = {
        "criteria",    "criterion",           "response",
        "matchonce",   "applycontext",        "applycontexttoworld",
        "forceweight", "applycontexttosquad", "applycontexttoenemy"};
    constexpr auto kOptions = std::to_array<std::string_view>(
        {"respeakdelay", "speakonce", "predelay", "weapondelay", "odds",
         "norepeat", "permitrepeats", "sequential", "soundlevel"});
    const std::string& key = criterion.key;
    if (FactFor(key) != kNoIndex) return false;
    std::string hint = DidYouMean(key, keywords);
    Topic topic{"misspelled-keyword", key, true};
    if (std::ranges::count(kOptions, ToLower(key)) > 0) {
      hint = "; it belongs in a response";
      topic = {"option-in-rule", key};
    } else if (NamesOtherCriterion(key)) {
      hint = "; write 'criteria' before the names of criteria";
      topic = {"criterion-as-key", key};
    }
    if (hint.empty()) return false;
    review_.Warn(criterion.name.pos, topic, Quoted(key),
                 " is read as the name of a fact to test", hint);
    return true;
  }

  // A criterion is often named after the fact that it tests.
  bool NamesOtherCriterion(std::string_view key) const {
    const ResponseProgram& program = review_.pack.responses();
    const uint32_t name = program.criterion_names().Find(key);
    return name != kNoIndex &&
           !EqualsIgnoringCase(spec_.criteria[program.NamedCriterion(name)].key,
                               key);
  }

  bool CheckStrays(std::string_view part, std::string_view text,
                   SourcePos pos) const {
    const std::string clean = WithoutStrays(text);
    if (clean == text) return false;
    const bool quote = text.find_first_of("'\"") != text.npos;
    review_.Warn(
        pos,
        {Cat(quote ? "stray-quote-in-" : "stray-space-in-", part),
         std::string(text), !clean.empty()},
        "the ", part, " ", Quoted(text), " has a stray ",
        quote ? "quote" : "space or tab", ", which counts as part of it",
        clean.empty() ? "" : Cat("; did you mean ", Quoted(clean), "?"));
    return true;
  }

  // The one declared fact that `key` reads, or kNoIndex.
  FactId FactFor(std::string_view key) const {
    std::vector<FactId> facts = {schema_.Find(Scope::kEntity, key),
                                 schema_.Find(Scope::kWorld, key)};
    if (StartsWithIgnoringCase(key, kWorldPrefix)) {
      facts.push_back(
          schema_.Find(Scope::kWorld, key.substr(kWorldPrefix.size())));
    }
    std::erase(facts, kNoIndex);
    return facts.size() == 1 ? facts[0] : kNoIndex;
  }

  void CheckAgainstFact(uint32_t index) const {
    const CriterionSpec& criterion = spec_.criteria[index];
    if (EqualsIgnoringCase(criterion.key, kConceptKey)) return;
    const FactId fact = FactFor(criterion.key);
    if (fact == kNoIndex) {
      if (EqualsIgnoringCase(criterion.key, "randomnum")) {
        CheckNumber(index, {0, 100});
      }
      return;
    }
    const FactInfo& info = schema_.fact(fact);
    if (info.type == FactType::kNumber || info.type == FactType::kBool) {
      CheckNumber(index, review_.ranges.OfFact(fact));
    } else if (criterion.comparison.kind == Kind::kText) {
      CheckSymbol(review_, {criterion.comparison.text, criterion.value_pos},
                  info);
    }
  }

  void CheckNumber(uint32_t index, Interval values) const {
    const CriterionSpec& criterion = spec_.criteria[index];
    const Comparison& comparison = criterion.comparison;
    if (comparison.kind == Kind::kText) {
      return review_.Warn(
          criterion.value_pos, {"text-for-number", criterion.key},
          "scripts see ", Quoted(criterion.key),
          " as a number, so it never equals ", Quoted(comparison.text));
    }
    if (comparison.kind != Kind::kRange && comparison.kind != Kind::kNumber) {
      return;
    }
    const CodeTest& test = review_.pack.responses().criteria().term(index).test;
    if (Passing({{CodeOf(values.low), CodeOf(values.high)}}, test).empty()) {
      review_.Warn(criterion.value_pos, {"out-of-range", criterion.key},
                   Quoted(criterion.key), " is ", Describe(values),
                   ", so this test never matches it");
    }
  }

  const Review& review_;
  const Schema& schema_;
  const ResponseSpec& spec_;
  NameTable hidden_;  // Keys that a context or a follow-up may give any value.
};

}  // namespace

void CheckCriteria(const Review& review) {
  CriterionChecker checker(review);
  for (uint32_t i = 0; i < review.specs.responses.criteria.size(); ++i) {
    checker.Check(i);
  }
}

}  // namespace wits
