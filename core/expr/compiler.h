#ifndef WITS_CORE_EXPR_COMPILER_H_
#define WITS_CORE_EXPR_COMPILER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/diagnostics.h"
#include "core/expr/builder.h"
#include "core/expr/event_binder.h"
#include "core/expr/program.h"
#include "core/expr/spec.h"
#include "core/facts/schema.h"

namespace wits {

// Where an expression stands, which decides what it may use.
struct ExprSite {
  std::string_view owner;  // Keys its draws, so edits elsewhere leave them be.
  Scope scope = Scope::kEntity;
  // What `target` is, if there is one. An entity may turn out to be a place.
  std::optional<FactType> target;
  bool has_other = false;
  // It decides among options. So random() keeps its draw until an option ends,
  // where elsewhere each order draws anew: else every choice would undo itself.
  bool choosing = false;
  bool every_tick = true;  // If so, `chance` gets a warning.
  // The event that is given, as EventBinder means it. With nothing, the result
  // is left loose, and the caller must bind it.
  std::optional<NodeId> event = kNoEventNode;
};

// The script criteria that `criterion(Name)` may name.
class CriterionCatalog {
 public:
  virtual ~CriterionCatalog() = default;
  virtual const NameTable& names() const = 0;
  virtual std::vector<FactId> FactsRead(uint32_t criterion) const = 0;
};

// Type-checks the expressions of one pack into one program. Mistakes go to
// `diagnostics`; the program may only be run if there were none.
class ExprCompiler {
 public:
  // The arguments must outlive the compiler.
  ExprCompiler(Schema& schema, ExprProgram& program, Diagnostics& diagnostics)
      : schema_(schema), builder_(schema, program), diagnostics_(diagnostics) {}

  void DefineConstant(std::string_view name, const Expr& value);
  // `spec`, which must outlive the compiler, says how `fact` is computed.
  void Defer(FactId fact, const FactSpec& spec);
  void Defer(RelationId relation, const RelationSpec& spec);
  // Compiles the deferred facts and relations, each after those it reads.
  void CompileFacts(const CriterionCatalog& criteria);

  // `hint` only gives `event.<fact>` its type. Returns nothing after a mistake.
  std::optional<Expr> Compile(const ExprSpec& spec, const ExprSite& site,
                              std::optional<FactType> hint = std::nullopt);
  // Returns `absent` for an empty spec, and after a mistake.
  NodeId Compile(const ExprSpec& spec, const ExprSite& site, FactType type,
                 NodeId absent);
  NodeId Condition(const ExprSpec& spec, const ExprSite& site,
                   NodeId absent = kTrueNode) {
    return Compile(spec, site, FactType::kBool, absent);
  }

  // One that may not be negative.
  Amount CompileAmount(const NumberSpec& spec, const ExprSite& site);
  // A value for a fact or a relation. A symbol may be written without quotes.
  NodeId CompileValueOf(const FactInfo& fact, const ExprSpec& spec,
                        const ExprSite& site);
  // Whether `spec` is just the word `none`, and that names no value of `fact`.
  bool MeansNone(const FactInfo& fact, const ExprSpec& spec) const;

  // Leaves out its `where`.
  SearchId CompileSearch(const SearchSpec& spec);
  // Gives a set, even for one entity; or if `may_be_place`, also a position.
  // Returns nothing after a mistake. `what` is the subject of its message.
  std::optional<Expr> CompileSelection(const SelectionSpec& spec,
                                       const ExprSite& site,
                                       std::string_view what,
                                       bool may_be_place = false);

  Schema& schema() { return schema_; }
  ExprBuilder& builder() { return builder_; }
  EventBinder& events() { return events_; }
  Diagnostics& diagnostics() { return diagnostics_; }

 private:
  friend class TypeChecker;

  enum class Progress : uint8_t { kWaiting, kCompiling, kDone, kFailed };
  struct Deferred {
    const FactSpec* spec;
    Progress progress;
    const RelationSpec* relation = nullptr;
  };

  // Compiles `fact` if it is deferred. It may be a RelationKey. False if that
  // failed, now or before.
  bool Require(FactId fact, SourcePos reader);
  bool CompileDeferred(FactId fact, const Deferred& deferred);
  bool CompileDerived(FactId fact, const FactSpec& spec);
  bool IsOwnName(std::string_view name) const;
  // In compiler_relations.cc.
  bool CompileRelation(RelationId id, const RelationSpec& spec);
  NodeId CompileInferring(const ExprSpec& spec, const ExprSite& site,
                          bool infers, FactInfo& info);
  // Notes its source, and binds its events.
  NodeId Finish(const Expr& value, const ExprSpec& spec, const ExprSite& site);
  NodeId Bind(const Expr& value, NodeId given = kNoEventNode);
  void ReportCycle(FactId fact, SourcePos reader);

  Schema& schema_;
  ExprBuilder builder_;
  EventBinder events_{builder_};
  Diagnostics& diagnostics_;
  const CriterionCatalog* criteria_ = nullptr;
  NameTable constant_names_;
  std::vector<Expr> constants_;
  std::map<FactId, Deferred> deferred_;
  std::vector<FactId> compiling_;
  absl::flat_hash_map<FactId, NodeId> wheres_;       // Of search facts.
  absl::flat_hash_map<uint64_t, uint64_t> chances_;  // How often each was seen.
};

}  // namespace wits

#endif  // WITS_CORE_EXPR_COMPILER_H_
