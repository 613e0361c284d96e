#ifndef WITS_CORE_EFFECTS_PROGRAM_H_
#define WITS_CORE_EFFECTS_PROGRAM_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/effects/spec.h"
#include "core/expr/compiler.h"
#include "core/expr/program.h"

namespace wits {

struct Effects {
  // Writes a fact of `owner`, or what `owner` holds about another.
  struct Assignment {
    FactId fact = kNoIndex;
    RelationId relation = kNoIndex;
    NodeId owner = kSelfNode;
    NodeId about = kSelfNode;
    std::optional<Expr> value;  // Nothing erases.
  };
  struct Named {
    std::string name;
    Expr value;
  };
  struct Signal {
    std::string name;  // Empty for none.
    std::optional<Expr> to;
    std::vector<Named> facts;
    std::string text;  // Names it in a refusal.
  };
  struct Spawning {
    uint32_t arena = kNoIndex;
    ArchetypeId archetype = kNoIndex;
    std::string group;
    NodeId count = kTrueNode;
    std::vector<Named> memory;
  };

  // Mistakes go to the compiler's diagnostics.
  static Effects Compile(const EffectsSpec& spec, ExprSite site,
                         ExprCompiler& compiler);

  bool empty() const {
    return set.empty() && say.empty() && signal.name.empty() && spawns.empty();
  }
  // Calls `use` for each expression.
  void ForEachNode(absl::FunctionRef<void(NodeId&)> use);

  std::vector<Assignment> set;
  std::string say;
  Signal signal;
  std::vector<Spawning> spawns;
  // It changes what is not the NPC's own, so who goes first can matter.
  bool reaches_others = false;
};

}  // namespace wits

#endif  // WITS_CORE_EFFECTS_PROGRAM_H_
