#ifndef WITS_CORE_OPTIONS_OPTION_H_
#define WITS_CORE_OPTIONS_OPTION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/base/names.h"
#include "core/effects/program.h"
#include "core/expr/compiler.h"
#include "core/options/spec.h"
#include "core/options/targets.h"

namespace wits {

using OptionId = uint32_t;

struct Param {
  std::string name;
  Value literal;
  std::optional<Expr> is;
};

// A time, or a range to draw one from.
struct TimeRange {
  bool varies() const { return least.varies() || most.varies(); }

  Amount least;
  Amount most;
};

struct Reactions {
  const Effects& at_end(Outcome outcome) const {
    return outcome == Outcome::kDone ? done : failed;
  }

  Effects start;
  Effects done;
  Effects failed;
};

// One of the orders that an option gives. Most options have only one.
struct Step {
  std::string job;
  std::vector<Param> params;  // Sorted by name.
  std::optional<Aim> aim;     // Without one, it has the option's target.
  NodeId when = kTrueNode;
  // These two have the step's own target, and all else the option's.
  NodeId until = kFalseNode;
  NodeId fail = kFalseNode;
  std::optional<TimeRange> max_time;
  Reactions on;
  // It, or a later step that cannot be skipped, needs the option's target.
  bool needs_target = false;
  // It is only taken to show a modifier that is marked `after`.
  bool is_after = false;
};

// Those who act with the one who chose an option.
struct Role {
  Expr who;
  uint32_t least = 1;
  uint32_t most = 1;
  NodeId when = kTrueNode;  // These two are about `other`.
  NodeId pick = kFalseNode;
  Word name;  // Of the option that they run, which is the next.
  OptionId option = kNoIndex;
};

// What an NPC does during a tactic's move, or after it.
struct Modifier {
  std::string name;
  NodeId when = kTrueNode;
  Amount weight{1};
  bool after = false;
};

struct Trigger {
  NodeId holds;
  uint64_t identity;  // What it is saved as.
};

// Something that an NPC can be ordered to do.
struct Option {
  enum class Kind : uint8_t { kBehavior, kTactic, kStateJob };

  // For the expressions that belong to this option.
  ExprSite site(bool every_tick = true) const {
    return {.owner = name,
            .target = target_type,
            .choosing = every_tick,
            .every_tick = every_tick,
            .event = cause};
  }
  // Whether no step follows that one, but perhaps one for a modifier.
  bool IsLastStep(size_t step) const {
    return step + 1 == steps.size() || steps[step + 1].is_after;
  }

  // What a tick reads of every running option comes first.
  Kind kind = Kind::kBehavior;
  bool shared = false;       // It has a claim or a limit.
  bool contested = false;    // That, or it needs partners: it may be refused.
  bool has_plan = false;     // It has steps or roles.
  bool runs_to_end = false;  // That, or it is a tactic.
  // Its start or end has effects, or depends on what others' effects write.
  bool takes_turns = false;
  float priority = 0;
  uint32_t claim = 0;
  std::optional<Amount> limit;
  PoolId pool = 0;              // Without a `pool` key, one of its own.
  NodeId eligible = kTrueNode;  // `when`, a trigger and `can_begin`.
  NodeId until = kFalseNode;
  NodeId fail = kFalseNode;
  NodeId keeps_target = kTrueNode;
  std::optional<Targets> targets;
  std::vector<Modifier> modifiers;

  // It has one without `targets` too, if it is what some role does.
  std::optional<FactType> target_type;
  NodeId when = kTrueNode;
  std::vector<Trigger> triggers;
  // It has kept no event yet. It begins if it would not end at once.
  NodeId until_at_start = kFalseNode;
  NodeId fail_at_start = kFalseNode;
  NodeId can_begin = kTrueNode;
  NodeId cause = kNoEventNode;  // The event by which its conditions hold.
  // The event that it keeps while it runs, for all that reads one.
  NodeId event = kNoEventNode;
  std::vector<NodeId> event_facts;  // What its targets and params read; loose.
  // Whether something that lasts one tick may start it. Needs no target.
  NodeId prompted = kFalseNode;

  float rank = 0;  // That an archetype needs.
  Seconds retry = 0;
  Seconds revisit = 0;
  std::optional<TimeRange> cooldown;
  TimeRange min_time;
  std::optional<TimeRange> max_time;

  std::string name;
  std::string pool_name;  // Empty without a `pool` key.
  std::string text;       // Names it in a refusal.
  uint64_t purpose = 0;   // Keys its draws.
  std::string say;
  Reactions on;
  std::vector<Step> steps;  // At least one.
  std::vector<Role> roles;
  uint64_t plan_identity = 0;
};

// What saved sessions call a state's job. No author's option has such a name.
std::string StateJobName(std::string_view archetype, std::string_view brain,
                         std::string_view state);
bool IsStateJobName(std::string_view name);

// All the options of a pack.
class OptionTable {
 public:
  // Before any Add, for each role of the pack.
  void ExpectRole(const RoleSpec& role) { played_.Intern(role.option.text); }
  // Behaviors and tactics must all come before the first state job.
  OptionId Add(const OptionSpec& spec, Option::Kind kind,
               ExprCompiler& compiler);
  // After the last of those: gives the members of each pool its claim, limit
  // and cooldown, and each role its option.
  void Link(ExprCompiler& compiler);

  Option& mutable_option(OptionId id) { return options_[id]; }
  const Option& operator[](OptionId id) const { return options_[id]; }
  size_t size() const { return options_.size(); }

  // Of behaviors and tactics, by OptionId.
  const NameTable& names() const { return names_; }
  const NameTable& pools() const { return pools_; }
  // Finds state jobs too. Returns kNoIndex for an unknown name.
  OptionId Find(std::string_view name) const;
  // The option of that name and kind. Otherwise reports it and returns
  // kNoIndex.
  OptionId Resolve(const Word& name, Option::Kind kind,
                   Diagnostics& diagnostics) const;

 private:
  void SharePools(ExprBuilder& builder);

  std::vector<Option> options_;
  NameTable played_;
  NameTable names_;
  NameMap<OptionId> ids_;
  NameTable pools_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_OPTION_H_
