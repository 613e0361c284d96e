#include "core/lint/checks.h"

namespace wits {
namespace {

// Then it says something of everyone, with no entry at all.
bool HasComputedDefault(const RelationRule& rule, const ExprProgram& program) {
  const Node& initial = program.nodes[rule.initial];
  const Node& first =
      initial.op == Op::kPosition ? program.nodes[initial.inputs[0]] : initial;
  return first.op != Op::kConstant;
}

}  // namespace

void CheckRelations(const Review& review) {
  const ExprProgram& program = review.pack.expressions();
  for (const RelationSpec& spec : review.specs.relations) {
    const Word& name = spec.value.name;
    const RelationId id = review.pack.schema().relation_names().Find(name.text);
    const RelationRule& rule = program.relations[id];
    if (!review.usage.ReadsRelation(id)) {
      review.Warn(name.pos, {"unused-relation", name.text}, "relation ",
                  Quoted(name.text),
                  " is unused: nothing reads it, except to update it");
    } else if (!review.usage.WritesRelation(id) &&
               !HasComputedDefault(rule, program)) {
      review.Warn(name.pos, {"unwritten-relation", name.text}, "relation ",
                  Quoted(name.text),
                  " never has an entry: it has no 'each', and no 'set' gives "
                  "it a value");
    }
    if (rule.each) CheckSelection(review, spec.each, *rule.each);
    if (spec.initial) CheckComparisons(review, spec.initial, rule.initial);
    if (rule.is != kNoIndex) CheckComparisons(review, spec.value.is, rule.is);
    if (rule.per_second != kNoIndex)
      CheckComparisons(review, spec.value.per_second, rule.per_second);
  }
}

}  // namespace wits
