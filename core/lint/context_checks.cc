#include <string>
#include <vector>

#include "core/lint/checks.h"
#include "core/lint/name_hints.h"
#include "core/lint/survey.h"

namespace wits {
namespace {

// The contexts of entities, or of the world.
struct Store {
  Scope scope;
  NameTable read;
  NameTable written;
  NameMap<const Word*> idle;  // Criteria that nothing uses, by what they read.
};

bool WritesTo(const RuleSpec& rule, Scope scope) {
  const Audience& to = rule.audience;
  return scope == Scope::kWorld ? to.world : to.speaker || to.squad || to.enemy;
}

// The context that `criterion` reads in `scope`, or nothing.
std::string_view ContextOf(const CriterionSpec& criterion, Scope scope) {
  const std::string_view key = criterion.key;
  if (scope == Scope::kEntity) return key;
  return StartsWithIgnoringCase(key, kWorldPrefix)
             ? key.substr(kWorldPrefix.size())
             : "";
}

Store Survey(const Review& review, Scope scope) {
  Store store{scope};
  const Schema& schema = review.pack.schema();
  const std::vector<CriterionSpec>& criteria = review.specs.responses.criteria;
  std::vector<bool> fact_read(schema.fact_count());
  for (const Node& node : review.pack.expressions().nodes) {
    if (IsLoad(node)) fact_read[node.index] = true;
  }
  for (const uint32_t index : CriteriaInUse(review)) {
    store.read.Intern(ContextOf(criteria[index], scope));
    const FactId fact =
        schema.Find(scope, std::string_view(criteria[index].key));
    if (fact != kNoIndex) fact_read[fact] = true;
  }
  for (const CriterionSpec& criterion : criteria) {
    const std::string_view key = ContextOf(criterion, scope);
    if (criterion.name && !store.read.Contains(key))
      store.idle.try_emplace(key, &criterion.name);
  }
  // One that nothing at all reads is reported as a fact.
  for (const FactSpec& fact : review.specs.facts) {
    const std::string& name = fact.name.text;
    if (fact.scope == scope && fact.memory &&
        (!store.idle.contains(name) || fact_read[schema.Find(scope, name)])) {
      store.read.Intern(name);
    }
  }
  const ResponseProgram::Keys& keys = review.pack.responses().keys();
  for (const KeyId key : {keys.who, keys.name, keys.subject, keys.enemy}) {
    if (scope == Scope::kEntity && key != kNoIndex) {
      store.read.Intern(schema.keys()[key]);
    }
  }
  for (const RuleSpec& rule : review.specs.responses.rules) {
    if (!WritesTo(rule, scope)) continue;
    for (const ContextSpec& each : rule.contexts) {
      store.written.Intern(each.key.text);
    }
  }
  return store;
}

void CheckValue(const Review& review, Scope scope, const ContextSpec& context) {
  const Schema& schema = review.pack.schema();
  const FactId fact = schema.Find(scope, context.key.text);
  if (fact == kNoIndex || context.op != ContextSpec::Op::kSet) return;
  const bool is_copied =
      context.source != kNoIndex &&
      review.pack.rule_conditions()[context.source] != kNoIndex;
  if (is_copied) return;
  const FactInfo& info = schema.fact(fact);
  const std::string text = ScriptValue::Of(context.value).ToText();
  if (info.writer == Writer::kMemory && !text.empty()) {
    CheckSymbol(review, {text, context.key.pos}, info);
  }
}

void WarnOfUnread(const Review& review, const Word& context, const Store& store,
                  const Store& other, NameHints& hints) {
  const std::string& key = context.text;
  const bool of_world = store.scope == Scope::kWorld;
  if (const auto idle = store.idle.find(key); idle != store.idle.end()) {
    return review.Warn(context.pos, {"untested-context", key},
                       "no rule tests the ", of_world ? "world " : "",
                       "context ", Quoted(key), ": criterion ",
                       Quoted(idle->second->text),
                       " reads it, but no rule has that criterion");
  }
  const auto warn = [&](const char* kind, std::string_view why, bool suggests) {
    review.Warn(context.pos,
                {Cat(kind, of_world ? "-of-world" : ""), key, suggests},
                "no criteria read the ", of_world ? "world " : "", "context ",
                Quoted(key), why);
  };
  if (of_world && StartsWithIgnoringCase(key, kWorldPrefix)) {
    const std::string bare = key.substr(kWorldPrefix.size());
    if (store.read.Contains(bare))
      return warn("unread-context", DidYouMean(&bare), true);
  }
  if (other.read.Contains(key)) {
    return warn("misplaced-context",
                of_world ? Cat("; they read it on the speaker, not as ",
                               Quoted(Cat(kWorldPrefix, key)))
                         : "; they read it on the world, so write it there",
                false);
  }
  const std::string& hint = hints.For(key);
  warn("unread-context", hint, !hint.empty());
}

void CheckStore(const Review& review, const Store& store, const Store& other) {
  NameHints hints(store.read, store.written);
  for (const RuleSpec& rule : review.specs.responses.rules) {
    if (!WritesTo(rule, store.scope)) continue;
    for (const ContextSpec& context : rule.contexts) {
      const std::string& key = context.key.text;
      CheckValue(review, store.scope, context);
      if (store.read.Contains(key) ||
          (WritesTo(rule, other.scope) && other.read.Contains(key))) {
        continue;
      }
      WarnOfUnread(review, context.key, store, other, hints);
    }
  }
}

}  // namespace

void CheckContexts(const Review& review) {
  const Store entities = Survey(review, Scope::kEntity);
  const Store world = Survey(review, Scope::kWorld);
  CheckStore(review, entities, world);
  CheckStore(review, world, entities);
}

}  // namespace wits
