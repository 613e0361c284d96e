#include "core/options/option_expressions.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/options/steps.h"

namespace wits {
namespace {

ExprSite LooseSite(const Option& option, bool every_tick = true) {
  ExprSite site = option.site(every_tick);
  site.event.reset();
  return site;
}

void CompileTarget(const OptionSpec& spec, ExprCompiler& compiler,
                   Option& option) {
  ExprBuilder& builder = compiler.builder();
  ExprSite site = LooseSite(option);
  site.target.reset();
  option.targets = CompileTargets(spec, site, compiler);
  if (option.targets) {
    option.target_type = TypeOf(option.targets->aim);
    option.keeps_target = KeepsTarget(*option.targets, builder);
    for (const NodeId node :
         {option.targets->aim.entity, option.targets->aim.place,
          option.targets->where}) {
      if (node != kNoIndex)
        compiler.events().ListFacts(node, option.event_facts);
    }
  } else if (option.target_type) {
    // It has whatever target its leader gives it, which may be none.
    option.keeps_target =
        builder.Or(builder.Apply(Op::kEqual, kTargetNode, kFalseNode),
                   builder.Load(kAlive, kTargetNode));
  }
  // Each step knows whether it needs the target.
  if (option.has_plan) option.keeps_target = kTrueNode;
}

// `starts` for when there is no target yet, as it is read from the event.
NodeId BeforeTarget(NodeId starts, const Option& option, ExprBuilder& builder) {
  if (option.targets && option.targets->is_single() &&
      option.target_type == FactType::kEntity) {
    starts = builder.Rewrite(starts, [&](NodeId id) -> std::optional<NodeId> {
      if (id == kTargetNode) return option.targets->aim.entity;
      if (!builder.node(id).uses_target) return id;
      return std::nullopt;
    });
  }
  return builder.WithoutTarget(starts);
}

bool AimsByEvent(const Option& option, EventBinder& events) {
  if (!option.targets) return false;
  const Aim& aim = option.targets->aim;
  return events.IsFleeting(aim.place == kNoIndex ? aim.entity : aim.place) ||
         events.IsFleeting(option.targets->where);
}

// `starts` is the loose `when` and triggers, and `read` all that it reads of
// an event once it has started.
void ChooseEvent(NodeId starts, std::span<const NodeId> read,
                 ExprCompiler& compiler, Option& option) {
  EventBinder& events = compiler.events();
  const bool aims_by_event = AimsByEvent(option, events);
  if (events.IsFleeting(starts)) {
    const NodeId early =
        events.EventOf(BeforeTarget(starts, option, compiler.builder()));
    option.cause = aims_by_event ? early : events.EventOf(starts);
    option.prompted = events.Exists(early);
  }
  if (read.empty()) return;
  // A state's job reads the state's event and no other. An option may be one
  // that answers events of its own.
  const NodeId of_state = events.Kept(Keeper::kState);
  option.event =
      option.kind == Option::Kind::kStateJob
          ? events.OrElse(of_state, events.Carrying(read))
          : events.OrElse(option.cause, events.Carrying(read, of_state));
  if (aims_by_event) {
    option.prompted = compiler.builder().Or(
        option.prompted, events.Exists(events.Carrying(option.event_facts)));
  }
}

template <typename Use>
void ForEachEffectNode(Option& option, Use use) {
  const auto visit = [&](Reactions& on) {
    for (Effects* effects : {&on.start, &on.done, &on.failed})
      effects->ForEachNode(use);
  };
  visit(option.on);
  for (Step& step : option.steps) visit(step.on);
}

// A condition reads the option's own event where its targets or params do.
NodeId BindCondition(NodeId condition, NodeId event, const Option& option,
                     EventBinder& events) {
  return events.BindCondition(events.Pin(condition, option.event_facts, event));
}

void BindWhatRuns(EventBinder& events, Option& option) {
  const NodeId kept = events.Kept(Keeper::kOption);
  const auto bind_aim = [&](Aim& aim, NodeId event) {
    aim.entity = events.BindValue(aim.entity, event);
    if (aim.place != kNoIndex) aim.place = events.BindValue(aim.place, event);
  };
  if (option.targets) {
    bind_aim(option.targets->aim, option.event);
    option.targets->where =
        events.BindCondition(option.targets->where, option.event);
    option.keeps_target = events.BindValue(option.keeps_target, kept);
  }
  for (Step& step : option.steps) {
    if (step.aim) bind_aim(*step.aim, kept);
    for (Param& param : step.params) {
      if (param.is) param.is->node = events.BindValue(param.is->node, kept);
    }
    for (NodeId* condition : {&step.when, &step.until, &step.fail})
      *condition = BindCondition(*condition, kept, option, events);
  }
  // An effect may just as well be about the event by which the option ends.
  ForEachEffectNode(option, [&](NodeId& node) {
    std::vector<NodeId> facts;
    events.ListFacts(node, facts);
    node = events.BindValue(node, events.Carrying(facts, kept));
  });
}

void CompileRoles(const OptionSpec& spec, ExprCompiler& compiler,
                  Option& option) {
  ExprBuilder& builder = compiler.builder();
  const ExprSite site = option.site(/*every_tick=*/false);
  ExprSite of_partner = site;
  of_partner.has_other = true;
  for (const RoleSpec& role : spec.roles) {
    const std::optional<Expr> who =
        role.who ? compiler.CompileSelection(role.who, site, "'who'")
                 : std::nullopt;
    if (who && who->set.kind == SetRef::Kind::kSingle &&
        (who->node == kSelfNode || role.least > 1)) {
      compiler.diagnostics().Error(
          role.who.pos,
          who->node == kSelfNode
              ? "an NPC cannot be its own partner"
              : Cat("this is one entity, so it cannot fill a count of ",
                    role.least));
    }
    const NodeId nearest = builder.Apply(
        Op::kSubtract, kFalseNode, builder.Distance(kSelfNode, kOtherNode));
    option.roles.push_back(
        {.who = who.value_or(Expr()),
         .least = role.least,
         .most = role.most,
         .when = compiler.Condition(role.when, of_partner),
         .pick = compiler.Compile(role.pick, of_partner, FactType::kNumber,
                                  nearest),
         .name = role.option});
  }
}

void CompileAmounts(const OptionSpec& spec, ExprCompiler& compiler,
                    Option& option) {
  ExprSite site = option.site(/*every_tick=*/false);
  option.min_time = CompileTime(spec.min_time, site, compiler);
  if (spec.max_time)
    option.max_time = CompileTime(*spec.max_time, site, compiler);
  site.event = kNoEventNode;
  if (spec.cooldown)
    option.cooldown = CompileTime(*spec.cooldown, site, compiler);
  if (spec.limit)
    option.limit = compiler.CompileAmount(
        *spec.limit, {.owner = option.name, .choosing = true});
}

}  // namespace

void CompileExpressions(const OptionSpec& spec, ExprCompiler& compiler,
                        Option& option) {
  ExprBuilder& builder = compiler.builder();
  EventBinder& events = compiler.events();
  CompileTarget(spec, compiler, option);
  const ExprSite site = LooseSite(option);
  option.steps = CompileSteps(spec, site, compiler, option.event_facts);
  option.on = CompileReactions(spec.on, site, compiler);
  const NodeId until = compiler.Condition(spec.until, site, kFalseNode);
  const NodeId fail = compiler.Condition(spec.fail, site, kFalseNode);
  const NodeId when = compiler.Condition(spec.when, site);
  std::vector<NodeId> triggers;
  triggers.reserve(spec.triggers.size());
  for (const ExprSpec& trigger : spec.triggers)
    triggers.push_back(compiler.Condition(trigger, site));
  const NodeId starts =
      builder.And(when, triggers.empty() ? kTrueNode : builder.Any(triggers));

  std::vector<NodeId> read = option.event_facts;
  ForEachEffectNode(option,
                    [&](NodeId& node) { events.ListFacts(node, read); });
  ChooseEvent(starts, read, compiler, option);
  const auto at_start = [&](NodeId condition) {
    return BindCondition(condition, option.event, option, events);
  };
  option.until_at_start = at_start(until);
  option.can_begin = builder.Apply(Op::kNot, option.until_at_start);
  // Its own start may be what lets it go on, by what it sets or whom it
  // enlists.
  if (option.on.start.set.empty()) {
    if (spec.roles.empty()) option.fail_at_start = at_start(fail);
    option.can_begin =
        builder.And(builder.And(option.can_begin,
                                builder.Apply(Op::kNot, option.fail_at_start)),
                    at_start(HasFirstStep(option, builder)));
  }

  BindWhatRuns(events, option);
  option.until =
      BindCondition(until, events.Kept(Keeper::kOption), option, events);
  option.fail =
      BindCondition(fail, events.Kept(Keeper::kOption), option, events);
  option.when = events.BindCondition(when);
  for (const NodeId trigger : triggers) {
    const uint64_t identity = builder.node(trigger).signature;
    option.triggers.push_back({events.BindCondition(trigger), identity});
  }
  option.eligible = builder.And(events.BindCondition(starts), option.can_begin);
  CompileRoles(spec, compiler, option);
  CompileAmounts(spec, compiler, option);
}

}  // namespace wits
