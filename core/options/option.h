#ifndef WITS_CORE_OPTIONS_OPTION_H_
#define WITS_CORE_OPTIONS_OPTION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.h"
#include "core/base/names.h"
#include "core/expr/compiler.h"
#include "core/options/spec.h"

namespace wits {

using OptionId = uint32_t;
using PoolId = uint32_t;

struct Param {
  std::string name;
  Value literal;
  std::optional<Expr> is;
};

// Whom an option may be aimed at: the nearest `most` of `owner`'s `set`.
struct Targets {
  bool operator==(const Targets&) const = default;
  bool is_single() const { return set.kind == SetRef::Kind::kSingle; }

  NodeId owner = kSelfNode;
  SetRef set;
  uint32_t most = 0;
  // For a set: those that so many of the pool hold do not count towards `most`.
  uint32_t claim = 0;
  PoolId pool = kNoIndex;
};

// What an NPC does during a tactic's move, or after it.
struct Modifier {
  std::string name;
  NodeId when = kTrueNode;
  float weight = 1;
  bool after = false;
};

struct Trigger {
  NodeId holds;
  uint64_t identity;  // What it is saved as.
};

// Something that an NPC can be ordered to do.
struct Option {
  enum class Kind : uint8_t { kBehavior, kTactic, kStateJob };

  bool shared() const { return claim > 0 || limit > 0; }
  // For the expressions that belong to this option.
  ExprSite site(bool every_tick = true) const {
    return {.owner = name,
            .has_target = targets.has_value(),
            .every_tick = every_tick,
            .event = cause};
  }

  // What a tick reads of every running option comes first.
  Kind kind = Kind::kBehavior;
  float priority = 0;
  uint32_t claim = 0;
  uint32_t limit = 0;
  PoolId pool = 0;  // Without a `pool` key, one of its own.

  NodeId eligible = kTrueNode;  // `when` and a trigger, and not `until`.
  NodeId until = kFalseNode;
  NodeId keeps_target = kTrueNode;
  std::optional<Targets> targets;
  std::vector<Modifier> modifiers;

  NodeId when = kTrueNode;
  std::vector<Trigger> triggers;
  NodeId until_at_start = kFalseNode;  // It has kept no event yet.
  NodeId cause = kNoEventNode;         // The event by which those hold.
  // The event that its target and params read, which it keeps while it runs.
  NodeId event = kNoEventNode;
  std::vector<NodeId> event_facts;  // What they read of it; loose.
  // Whether something that lasts one tick may start it. Needs no target.
  NodeId prompted = kFalseNode;

  Seconds retry = 0;
  std::optional<Duration> cooldown;
  Duration min_time;
  std::optional<Duration> max_time;

  std::string name;
  std::string pool_name;  // Empty without a `pool` key.
  uint64_t purpose = 0;   // Keys its draws.
  std::string job;
  std::vector<Param> params;  // Sorted by name.
  std::string say;
};

// What saved sessions call a state's job. No author's option has such a name.
std::string StateJobName(std::string_view archetype, std::string_view brain,
                         std::string_view state);
bool IsStateJobName(std::string_view name);

// All the options of a pack.
class OptionTable {
 public:
  // Behaviors and tactics must all come before the first state job.
  OptionId Add(const OptionSpec& spec, Option::Kind kind,
               ExprCompiler& compiler);
  // Gives the members of each pool its claim, limit and cooldown.
  void SharePools();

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
  std::vector<Option> options_;
  NameTable names_;
  NameMap<OptionId> ids_;
  NameTable pools_;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_OPTION_H_
