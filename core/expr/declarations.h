#ifndef WITS_CORE_EXPR_DECLARATIONS_H_
#define WITS_CORE_EXPR_DECLARATIONS_H_

#include <optional>
#include <span>

#include "core/expr/compiler.h"
#include "core/expr/spec.h"

namespace wits {

// Adds facts to the compiler's schema, and defers the computed ones. `facts`
// must outlive the compiler.
void DeclareFacts(std::span<const FactSpec> facts, ExprCompiler& compiler);

// Call after DeclareFacts.
void DeclareConstants(std::span<const ConstantSpec> constants,
                      ExprCompiler& compiler);

// Adds relations to the schema, and defers them. They must outlive the
// compiler.
void DeclareRelations(std::span<const RelationSpec> relations,
                      ExprCompiler& compiler);

// Gives a fact a default, for one archetype or with kNoIndex for all. Reports a
// literal that does not fit.
void SetDefault(ArchetypeId archetype, FactId fact, const Literal& literal,
                Schema& schema, Diagnostics& diagnostics);

// The literal as a value of `fact`, or for a position its x. Reports it if it
// does not fit.
std::optional<float> FitLiteral(const Literal& literal, const FactInfo& fact,
                                Schema& schema, Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_EXPR_DECLARATIONS_H_
