#include "core/options/option_expressions.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/text.h"

namespace wits {
namespace {

ExprSite LooseSite(const Option& option, bool every_tick = true) {
  ExprSite site = option.site(every_tick);
  site.event.reset();
  return site;
}

void CompileTargets(const OptionSpec& spec, ExprCompiler& compiler,
                    Option& option) {
  Expr set{kSelfNode, FactType::kEntities};
  if (spec.search) {
    set.set = {SetRef::Kind::kSearch, compiler.CompileSearch(*spec.search)};
  } else if (!spec.targets) {
    return;
  } else if (const std::optional<Expr> value = compiler.Compile(
                 spec.targets, LooseSite(option), FactType::kEntity)) {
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
  compiler.events().ListFacts(set.node, option.event_facts);
}

void CompileParams(const OptionSpec& spec, ExprCompiler& compiler,
                   Option& option) {
  for (const auto& [name, literal, is] : spec.params) {
    Param& param = option.params.emplace_back(Param{name.text, literal});
    if (is) param.is = compiler.Compile(is, LooseSite(option, false));
    if (!param.is) continue;
    if (param.is->type == FactType::kEntities)
      compiler.diagnostics().Error(is.pos, "a param cannot be a set");
    compiler.events().ListFacts(param.is->node, option.event_facts);
  }
  std::ranges::sort(option.params, {}, &Param::name);
}

// `starts` for when there is no target yet, as it is read from the event.
NodeId BeforeTarget(NodeId starts, const Option& option, ExprBuilder& builder) {
  if (option.targets && option.targets->is_single()) {
    starts = builder.Rewrite(starts, [&](NodeId id) -> std::optional<NodeId> {
      if (id == kTargetNode) return option.targets->owner;
      if (!builder.node(id).uses_target) return id;
      return std::nullopt;
    });
  }
  return builder.WithoutTarget(starts);
}

// `starts` is the loose `when` and triggers.
void ChooseEvent(NodeId starts, ExprCompiler& compiler, Option& option) {
  EventBinder& events = compiler.events();
  const bool aims_by_event =
      option.targets && events.IsFleeting(option.targets->owner);
  if (events.IsFleeting(starts)) {
    const NodeId early =
        events.EventOf(BeforeTarget(starts, option, compiler.builder()));
    option.cause = aims_by_event ? early : events.EventOf(starts);
    option.prompted = events.Exists(early);
  }
  if (option.event_facts.empty()) return;
  // A state's job reads the state's event and no other. An option may be one
  // that answers events of its own.
  const NodeId of_state = events.Kept(Keeper::kState);
  option.event =
      option.kind == Option::Kind::kStateJob
          ? events.OrElse(of_state, events.Carrying(option.event_facts))
          : events.OrElse(option.cause,
                          events.Carrying(option.event_facts, of_state));
  if (aims_by_event) {
    option.prompted = compiler.builder().Or(
        option.prompted, events.Exists(events.Carrying(option.event_facts)));
  }
}

void BindWhatRuns(EventBinder& events, Option& option) {
  if (option.event_facts.empty()) return;
  const NodeId kept = events.Kept(Keeper::kOption);
  if (option.targets) {
    option.targets->owner =
        events.BindValue(option.targets->owner, option.event);
    option.keeps_target = events.BindValue(option.keeps_target, kept);
  }
  for (Param& param : option.params) {
    if (param.is) param.is->node = events.BindValue(param.is->node, kept);
  }
}

}  // namespace

void CompileExpressions(const OptionSpec& spec, ExprCompiler& compiler,
                        Option& option) {
  ExprBuilder& builder = compiler.builder();
  EventBinder& events = compiler.events();
  CompileTargets(spec, compiler, option);
  CompileParams(spec, compiler, option);
  const ExprSite site = LooseSite(option);
  const NodeId until = compiler.Condition(spec.until, site, kFalseNode);
  const NodeId when = compiler.Condition(spec.when, site);
  std::vector<NodeId> triggers;
  triggers.reserve(spec.triggers.size());
  for (const ExprSpec& trigger : spec.triggers)
    triggers.push_back(compiler.Condition(trigger, site));
  const NodeId starts =
      builder.And(when, triggers.empty() ? kTrueNode : builder.Any(triggers));

  ChooseEvent(starts, compiler, option);
  BindWhatRuns(events, option);
  const auto until_with = [&](NodeId event) {
    return events.BindCondition(events.Pin(until, option.event_facts, event));
  };
  option.until = until_with(events.Kept(Keeper::kOption));
  option.until_at_start = until_with(option.event);
  option.when = events.BindCondition(when);
  for (const NodeId trigger : triggers) {
    const uint64_t identity = builder.node(trigger).signature;
    option.triggers.push_back({events.BindCondition(trigger), identity});
  }
  option.eligible = builder.And(events.BindCondition(starts),
                                builder.Apply(Op::kNot, option.until_at_start));
}

}  // namespace wits
