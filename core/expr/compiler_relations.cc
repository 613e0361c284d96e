// The part of ExprCompiler that compiles relations.

#include <algorithm>

#include "core/base/text.h"
#include "core/expr/compiler.h"

namespace wits {

// If it `infers`, the expression gives `info` its type.
NodeId ExprCompiler::CompileInferring(const ExprSpec& spec,
                                      const ExprSite& site, bool infers,
                                      FactInfo& info) {
  if (!infers) return CompileValueOf(info, spec, site);
  const std::optional<Expr> value = Compile(spec, site);
  if (!value) return kFalseNode;
  if (value->type == FactType::kEntities) {
    diagnostics_.Error(spec.pos, "a relation cannot hold a set");
    return kFalseNode;
  }
  info.type = value->type;
  return value->node;
}

bool ExprCompiler::CompileRelation(RelationId id, const RelationSpec& spec) {
  const FactSpec& value = spec.value;
  const size_t errors = diagnostics_.errors();
  FactInfo& info = schema_.mutable_relation(id).value;
  RelationRule& rule = builder_.mutable_program().relations[id];
  const ExprSite site{.owner = value.name.text, .has_other = true};
  const bool untyped =
      !value.type && !value.range && !value.per_second && value.values.empty();
  const auto usual_default = [&] {
    if (info.type != FactType::kPosition)
      return builder_.Constant(std::clamp(0.0F, info.low, info.high));
    return builder_.ByAxis([&](size_t) { return builder_.Constant(kUnknown); });
  };

  NodeId initial = spec.initial
                       ? CompileInferring(spec.initial, site, untyped, info)
                       : usual_default();
  if (value.range && info.type == FactType::kNumber) {
    const NodeId clamped = builder_.Clamp(initial, builder_.Constant(info.low),
                                          builder_.Constant(info.high));
    if (builder_.ConstantOf(initial) != builder_.ConstantOf(clamped) &&
        diagnostics_.errors() == errors) {
      diagnostics_.Error(
          spec.initial.pos,
          Cat(Quoted(info.name), " has the range [", info.low, ", ", info.high,
              "], and ", spec.initial.text, " is outside it"));
    }
    initial = clamped;
  }
  rule.initial = initial;
  rule.text =
      Cat("the relation ", Quoted(info.name), " at ", Describe(value.name.pos));

  if (spec.each)
    rule.each = CompileSelection(spec.each, {.owner = site.owner}, "'each'");
  if (value.is) {
    rule.is = CompileInferring(value.is, site, untyped && !spec.initial, info);
    if (!spec.initial) rule.initial = usual_default();
  }
  if (value.per_second)
    rule.per_second =
        Compile(value.per_second, site, FactType::kNumber, kFalseNode);
  if (spec.each || value.per_second)
    builder_.AddDerivation({.kind = Derivation::Kind::kRelation, .fact = id});
  return !untyped || diagnostics_.errors() == errors;
}

}  // namespace wits
