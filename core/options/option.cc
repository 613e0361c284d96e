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

Amount Stricter(const Amount& a, const Amount& b, ExprBuilder& builder) {
  if (!a.varies() && !b.varies()) return {std::min(a.fixed, b.fixed)};
  if (a.node == b.node) return a;
  return {.node =
              builder.Apply(Op::kMin, builder.NodeOf(a), builder.NodeOf(b))};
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
  const bool has_plan = !spec.steps.empty() || !spec.roles.empty();
  Option option{
      .kind = kind,
      .has_plan = has_plan,
      .runs_to_end = has_plan || kind == Option::Kind::kTactic,
      .priority = spec.priority,
      .claim = spec.claim,
      .pool = pools_.Intern(spec.pool ? Cat("pool ", spec.pool.text)
                                      : Cat("option ", name)),
      .retry = spec.retry,
      .revisit = spec.revisit,
      .name = name,
      .pool_name = spec.pool.text,
      .text =
          Cat("the targets of ",
              Quoted(kind == Option::Kind::kStateJob ? spec.job.text : name),
              " at ", Describe(spec.name.pos)),
      .purpose = HashIgnoringCase(name),
      .say = spec.say.text,
      .plan_identity = spec.plan_identity};
  if (played_.Contains(name)) option.target_type = FactType::kEntity;
  CompileExpressions(spec, compiler, option);
  const auto forbid = [&](bool wrong, std::string_view why) {
    if (wrong && !option.target_type)
      compiler.diagnostics().Error(spec.name.pos, Cat(Quoted(name), why));
  };
  forbid(spec.claim > 0,
         " has a 'claim' but no 'targets'; 'limit' bounds an option for each "
         "group");
  forbid(spec.revisit > 0, " has a 'revisit' but no 'targets'");
  options_.push_back(std::move(option));
  return id;
}

void OptionTable::Link(ExprCompiler& compiler) {
  SharePools(compiler.builder());
  for (Option& option : options_) {
    for (Role& role : option.roles) {
      if (role.name && compiler.diagnostics().Resolve(
                           role.name, names_, "behavior or tactic") != kNoIndex)
        role.option = Find(role.name.text);
    }
    option.shared = option.claim > 0 || option.limit;
    option.contested = option.shared || !option.roles.empty();
    option.takes_turns = option.has_plan || !option.on.start.empty() ||
                         !option.on.done.empty() || !option.on.failed.empty() ||
                         (option.cooldown && option.cooldown->varies());
  }
}

void OptionTable::SharePools(ExprBuilder& builder) {
  struct Shared {
    uint32_t claim = 0;
    std::optional<Amount> limit;
    std::optional<TimeRange> cooldown;
  };
  std::vector<Shared> pools(pools_.size());
  for (const Option& option : options_) {
    Shared& pool = pools[option.pool];
    pool.claim = Stricter(pool.claim, option.claim);
    if (option.limit)
      pool.limit =
          Stricter(pool.limit.value_or(*option.limit), *option.limit, builder);
    if (!pool.cooldown) pool.cooldown = option.cooldown;
  }
  for (Option& option : options_) {
    const Shared& pool = pools[option.pool];
    option.claim = option.target_type ? pool.claim : 0;
    if (option.claim > 0 && option.targets && option.targets->is_set()) {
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
