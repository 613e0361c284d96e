#include "core/options/steps.h"

#include <algorithm>

#include "core/base/text.h"

namespace wits {
namespace {

// Those that `params` lacks so far.
void AddParams(std::span<const ParamSpec> specs, const ExprSite& site,
               ExprCompiler& compiler, std::vector<Param>& params) {
  NameTable given;
  for (const Param& param : params) given.Intern(param.name);
  for (const auto& [name, literal, is] : specs) {
    if (given.Contains(name.text)) continue;
    Param& param = params.emplace_back(Param{name.text, literal});
    if (is) param.is = compiler.Compile(is, site);
    if (param.is && param.is->type == FactType::kEntities)
      compiler.diagnostics().Error(is.pos, "a param cannot be a set");
  }
}

Step CompileStep(const StepSpec& spec, const OptionSpec& option, ExprSite site,
                 ExprCompiler& compiler) {
  Step step{.job = option.job ? option.job.text : option.name.text};
  if (spec.job) step.job = spec.job.text;
  ExprSite running = site;
  site.every_tick = site.choosing = false;
  if (spec.target) {
    step.aim = CompileAim(spec.target, site, compiler);
    running.target = TypeOf(*step.aim);
    if (!site.target) site.target = running.target;
  }
  AddParams(spec.params, site, compiler, step.params);
  AddParams(option.params, site, compiler, step.params);
  step.when = compiler.Condition(spec.when, site);
  step.until = compiler.Condition(spec.until, running, kFalseNode);
  step.fail = compiler.Condition(spec.fail, running, kFalseNode);
  step.on = CompileReactions(spec.on, site, compiler);
  site.event = compiler.events().Kept(Keeper::kOption);
  if (spec.max_time)
    step.max_time = CompileTime(*spec.max_time, site, compiler);
  return step;
}

std::vector<NodeId> NodesOf(const Aim& aim) {
  if (aim.place == kNoIndex) return {aim.entity};
  return {aim.entity, aim.place};
}

}  // namespace

std::vector<Step> CompileSteps(const OptionSpec& spec, const ExprSite& site,
                               ExprCompiler& compiler,
                               std::vector<NodeId>& event_facts) {
  std::vector<Step> steps;
  for (const StepSpec& step : spec.steps)
    steps.push_back(CompileStep(step, spec, site, compiler));
  if (steps.empty()) steps.push_back(CompileStep({}, spec, site, compiler));

  bool needed_later = false;
  for (size_t i = steps.size(); i-- > 0;) {
    Step& step = steps[i];
    bool needs = !step.aim;
    for (const NodeId node :
         step.aim ? NodesOf(*step.aim) : std::vector<NodeId>()) {
      needs |= compiler.builder().node(node).uses_target;
      compiler.events().ListFacts(node, event_facts);
    }
    step.needs_target = needs || needed_later;
    needed_later |= needs && step.when == kTrueNode;
    for (const Param& param : step.params) {
      if (param.is) compiler.events().ListFacts(param.is->node, event_facts);
    }
    std::ranges::sort(step.params, {}, &Param::name);
  }
  return steps;
}

NodeId HasFirstStep(const Option& option, ExprBuilder& builder) {
  NodeId has_step = kFalseNode;
  for (size_t i = option.steps.size(); i-- > 0;) {
    const Step& step = option.steps[i];
    const NodeId has_target =
        step.aim ? AimExists(*step.aim, builder) : kTrueNode;
    // Then `target` is the step's own, which it has not got yet.
    const bool unknowable =
        !option.target_type && builder.node(step.when).uses_target;
    has_step = unknowable
                   ? kTrueNode
                   : builder.Apply(Op::kIf, step.when, has_target, has_step);
  }
  return has_step;
}

void AddAfterStep(Option& option) {
  const Step& last = option.steps.back();
  option.steps.push_back({.job = last.job,
                          .params = last.params,
                          .aim = last.aim,
                          .needs_target = last.needs_target,
                          .is_after = true});
}

Reactions CompileReactions(const ReactionsSpec& spec, const ExprSite& site,
                           ExprCompiler& compiler) {
  return {Effects::Compile(spec.start, site, compiler),
          Effects::Compile(spec.done, site, compiler),
          Effects::Compile(spec.failed, site, compiler)};
}

TimeRange CompileTime(const TimeSpec& spec, const ExprSite& site,
                      ExprCompiler& compiler) {
  const Amount least = compiler.CompileAmount(spec.least, site);
  return {least, spec.most ? compiler.CompileAmount(*spec.most, site) : least};
}

}  // namespace wits
