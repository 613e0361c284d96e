#include "core/pack/dialogue_expressions.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/expr/syntax.h"
#include "core/pack/remembered_value.h"

namespace wits {
namespace {

using Use = RuleConditionSpec::Use;

// The names that an expression starts from, in written order.
std::vector<std::string> RootsOf(const Syntax& whole) {
  std::vector<std::string> roots;
  for (std::vector<const Syntax*> waiting = {&whole}; !waiting.empty();) {
    const Syntax& syntax = *waiting.back();
    waiting.pop_back();
    if (syntax.kind == Syntax::Kind::kName && !syntax.IsName("true") &&
        !syntax.IsName("false")) {
      roots.push_back(syntax.text);
    }
    for (size_t i = syntax.parts.size(); i-- > 0;)
      waiting.push_back(&syntax.parts[i]);
  }
  return roots;
}

class DialogueCompiler {
 public:
  explicit DialogueCompiler(ExprCompiler& compiler)
      : compiler_(compiler), schema_(compiler.schema()) {}

  NodeId Compile(const RuleConditionSpec& spec) {
    const std::string owner = Cat("rule ", spec.rule);
    const ExprSite site{
        .owner = owner, .target = FactType::kEntity, .every_tick = false};
    switch (spec.use) {
      case Use::kCondition:
        return compiler_.Condition(spec.when, site);
      case Use::kRemembered:
        return CompileRemembered(spec, site, compiler_);
      case Use::kTime:
        return WithType(
            {compiler_.Compile(spec.when, site, FactType::kNumber, kFalseNode),
             FactType::kNumber},
            compiler_.builder());
      case Use::kFollowUpFact:
        return FollowUpFact(spec, site);
      case Use::kPlaceholder:
        break;
    }
    return Placeholder(spec.when, site);
  }

 private:
  NodeId FollowUpFact(const RuleConditionSpec& spec, const ExprSite& site) {
    const std::optional<Expr> value =
        spec.when ? compiler_.Compile(spec.when, site) : std::nullopt;
    if (!value) return kNoIndex;
    if (value->type == FactType::kEntity) entity_facts_.Intern(spec.name);
    KeepSpellings(value->node);
    return WithType(*value, compiler_.builder());
  }

  // Braces may be a game's own, so what is wrong with them is at most a
  // warning.
  NodeId Placeholder(const ExprSpec& spec, const ExprSite& site) {
    const std::optional<Syntax> syntax = ParseExpression(spec, slips_);
    const std::string_view text = Trim(spec.text);
    const std::vector<std::string> roots =
        syntax ? RootsOf(*syntax)
               : std::vector{std::string(
                     text.substr(0, text.find_first_of(" .:(+-*/|,")))};
    std::optional<Expr> value;
    if (syntax && !roots.empty()) {
      std::swap(compiler_.diagnostics(), slips_);
      value = Shown(spec, *syntax, site);
      std::swap(compiler_.diagnostics(), slips_);
    }
    if (!value) WarnIfMeant(spec, roots);
    slips_.EraseIf([](const Diagnostic& /*each*/) { return true; });
    if (!value) return kNoIndex;
    KeepSpellings(value->node);
    if (value->type == FactType::kEntity)
      KeepSpelling(schema_.Find(Scope::kEntity, "name"));
    return WithType(*value, compiler_.builder());
  }

  std::optional<Expr> Shown(ExprSpec spec, const Syntax& syntax,
                            const ExprSite& site) {
    std::optional<FactType> hint;
    if (syntax.kind == Syntax::Kind::kMember &&
        !syntax.parts[0].IsName("world")) {
      if (syntax.parts[0].IsName("event")) {
        if (entity_facts_.Contains(syntax.text)) hint = FactType::kEntity;
      } else if (EqualsIgnoringCase(syntax.text, "name") &&
                 schema_.Find(Scope::kEntity, "name") == kNoIndex) {
        // An entity is shown by that fact, which need not be declared.
        hint = FactType::kEntity;
        spec.text.resize(spec.text.rfind('.'));
      }
    }
    const std::optional<Expr> value = compiler_.Compile(spec, site, hint);
    constexpr std::array kShown = {FactType::kNumber, FactType::kBool,
                                   FactType::kSymbol, FactType::kEntity};
    if (!value || std::ranges::count(kShown, value->type) > 0) return value;
    compiler_.diagnostics().Error(
        spec.pos, Cat("a line cannot show ", Describe(value->type)));
    return std::nullopt;
  }

  void WarnIfMeant(const ExprSpec& spec,
                   const std::vector<std::string>& roots) {
    if (roots.empty()) return;
    if (known_.size() == 0) {
      for (const char* word : {"event", "world", "target", "self", "group"})
        known_.Intern(word);
      for (const std::string& fact : schema_.FactNames(Scope::kEntity))
        known_.Intern(fact);
    }
    std::string why;
    if (std::ranges::any_of(roots, [&](const std::string& root) {
          return known_.Contains(root);
        })) {
      if (!slips_.all().empty()) why = Cat(": ", slips_.all().begin()->message);
    } else if (schema_.Find(Scope::kWorld, roots[0]) != kNoIndex) {
      why = Cat("; did you mean 'world.", roots[0], "'?");
    } else {
      why = compiler_.diagnostics().Suggest(roots[0], known_.names());
    }
    if (why.empty()) return;
    compiler_.diagnostics().Warning(
        spec.pos,
        Cat(Quoted(Cat("{", spec.text, "}")), " stays as written", why),
        {"unfilled-braces", spec.text, true});
  }

  // Of the facts that `root` may give as they are.
  void KeepSpellings(NodeId root) {
    for (std::vector<NodeId> waiting = {root}; !waiting.empty();) {
      const Node& node = compiler_.builder().node(waiting.back());
      waiting.pop_back();
      if (node.op == Op::kLoad || node.op == Op::kLoadWorld)
        KeepSpelling(node.index);
      if (node.op != Op::kIf) continue;
      waiting.push_back(node.inputs[1]);
      if (node.inputs[2] != node.inputs[1]) waiting.push_back(node.inputs[2]);
    }
  }

  void KeepSpelling(FactId fact) {
    if (fact != kNoIndex && schema_.fact(fact).type == FactType::kSymbol) {
      schema_.mutable_fact(fact).keeps_spelling = true;
    }
  }

  ExprCompiler& compiler_;
  Schema& schema_;
  NameTable entity_facts_;  // Those in which some follow-up hands on an entity.
  NameTable known_;         // Empty until it is needed.
  Diagnostics slips_;       // In the braces at hand.
};

}  // namespace

std::vector<NodeId> CompileRuleConditions(
    std::span<const RuleConditionSpec> conditions, ExprCompiler& compiler) {
  DialogueCompiler dialogue(compiler);
  std::vector<NodeId> nodes;
  for (const RuleConditionSpec& each : conditions)
    nodes.push_back(dialogue.Compile(each));
  return nodes;
}

}  // namespace wits
