#include "core/options/option.h"

#include <algorithm>
#include <utility>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/options/option_expressions.h"

namespace wits {
namespace {

// The stricter of two bounds, where zero is none.
uint32_t Stricter(uint32_t a, uint32_t b) {
  return a == 0 || b == 0 ? a + b : std::min(a, b);
}

}  // namespace

std::string StateJobName(std::string_view archetype, std::string_view brain,
                         std::string_view state) {
  return Cat(archetype, "\n", brain, "\n", state);
}

bool IsStateJobName(std::string_view name) {
  return name.find('\n') != std::string_view::npos;
}

OptionId OptionTable::Add(const OptionSpec& spec, Option::Kind kind,
                          ExprCompiler& compiler) {
  const auto id = static_cast<OptionId>(options_.size());
  const std::string& name = spec.name.text;
  if (!ids_.emplace(name, id).second) {
    compiler.diagnostics().Error(
        spec.name.pos,
        Cat(Quoted(name), " names both a behavior and a tactic"));
  }
  if (kind != Option::Kind::kStateJob) names_.Intern(name);
  Option option{.kind = kind,
                .priority = spec.priority,
                .claim = spec.claim,
                .limit = spec.limit,
                .pool = pools_.Intern(spec.pool ? Cat("pool ", spec.pool.text)
                                                : Cat("option ", name)),
                .retry = spec.retry,
                .cooldown = spec.cooldown,
                .min_time = spec.min_time,
                .max_time = spec.max_time,
                .name = name,
                .pool_name = spec.pool.text,
                .purpose = HashIgnoringCase(name),
                .job = spec.job ? spec.job.text : name,
                .say = spec.say.text};
  CompileExpressions(spec, compiler, option);
  if (spec.claim > 0 && !option.targets) {
    compiler.diagnostics().Error(
        spec.name.pos, Cat(Quoted(name),
                           " has a 'claim' but no 'targets'; 'limit' bounds an "
                           "option for each group"));
  }
  options_.push_back(std::move(option));
  return id;
}

void OptionTable::SharePools() {
  struct Shared {
    uint32_t claim = 0;
    uint32_t limit = 0;
    std::optional<Duration> cooldown;
  };
  std::vector<Shared> pools(pools_.size());
  for (const Option& option : options_) {
    Shared& pool = pools[option.pool];
    pool.claim = Stricter(pool.claim, option.claim);
    pool.limit = Stricter(pool.limit, option.limit);
    if (!pool.cooldown) pool.cooldown = option.cooldown;
  }
  for (Option& option : options_) {
    const Shared& pool = pools[option.pool];
    option.claim = option.targets ? pool.claim : 0;
    if (option.claim > 0 && !option.targets->is_single()) {
      option.targets->claim = option.claim;
      option.targets->pool = option.pool;
    }
    option.limit = pool.limit;
    if (!option.cooldown) option.cooldown = pool.cooldown;
  }
}

OptionId OptionTable::Find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? kNoIndex : found->second;
}

OptionId OptionTable::Resolve(const Word& name, Option::Kind kind,
                              Diagnostics& diagnostics) const {
  const bool tactic = kind == Option::Kind::kTactic;
  if (diagnostics.Resolve(name, names_, tactic ? "tactic" : "behavior") ==
      kNoIndex) {
    return kNoIndex;
  }
  const OptionId id = Find(name.text);
  if (options_[id].kind == kind) return id;
  diagnostics.Error(name.pos, Cat(Quoted(name.text),
                                  tactic ? " is a behavior, not a tactic"
                                         : " is a tactic, not a behavior"));
  return kNoIndex;
}

}  // namespace wits
