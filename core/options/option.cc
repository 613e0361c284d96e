#include "core/options/option.h"

#include <algorithm>
#include <utility>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {
namespace {

void CompileTargets(const OptionSpec& spec, ExprCompiler& compiler,
                    Option& option) {
  Expr set{kSelfNode, FactType::kEntities};
  if (spec.search) {
    set.set = {SetRef::Kind::kSearch, compiler.CompileSearch(*spec.search)};
  } else if (!spec.targets) {
    return;
  } else if (const std::optional<Expr> value = compiler.Compile(
                 spec.targets, option.site(), FactType::kEntity)) {
    if (value->type == FactType::kEntity) {
      set = {value->node, FactType::kEntities, {SetRef::Kind::kSingle}};
    } else if (value->type == FactType::kEntities) {
      set = *value;
    } else {
      compiler.diagnostics().Error(
          spec.targets.pos,
          Cat("a target must be an entity or a set, but this is ",
              Describe(value->type)));
    }
  }
  option.targets = Targets{set.node, set.set, spec.max_targets};
  ExprBuilder& builder = compiler.builder();
  option.keeps_target =
      option.targets->is_single()
          ? builder.And(builder.Apply(Op::kEqual, set.node, kTargetNode),
                        builder.Load(kAlive, set.node))
          : builder.OnSet(Op::kIn, set, kTargetNode);
}

void CompileParams(const OptionSpec& spec, ExprCompiler& compiler,
                   Option& option) {
  for (const auto& [name, literal, is] : spec.params) {
    Param& param = option.params.emplace_back(Param{name.text, literal});
    if (is) param.is = compiler.Compile(is, option.site(/*every_tick=*/false));
    if (param.is && param.is->type == FactType::kEntities) {
      compiler.diagnostics().Error(is.pos, "a param cannot be a set");
    }
  }
  std::ranges::sort(option.params, {}, &Param::name);
}

// The stricter of two bounds, where zero is none.
uint32_t Stricter(uint32_t a, uint32_t b) {
  return a == 0 || b == 0 ? a + b : std::min(a, b);
}

}  // namespace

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
                .cooldown = spec.cooldown,
                .min_time = spec.min_time,
                .max_time = spec.max_time,
                .name = name,
                .purpose = HashIgnoringCase(name),
                .job = spec.job ? spec.job.text : name,
                .say = spec.say.text};
  CompileTargets(spec, compiler, option);
  CompileParams(spec, compiler, option);
  ExprBuilder& builder = compiler.builder();
  option.until = compiler.Condition(spec.until, option.site(), kFalseNode);
  option.when = compiler.Condition(spec.when, option.site());
  option.may_start =
      builder.And(option.when, builder.Apply(Op::kNot, option.until));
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
