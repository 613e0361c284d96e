#include "core/scripts/script_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/container/inlined_vector.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/rules/comparison.h"
#include "core/rules/context_syntax.h"
#include "core/scripts/same_definitions.h"

namespace wits {
namespace {

std::string NotClosed(std::string_view kind, const Word& name) {
  return Cat("the '{' of ", kind, " ", Quoted(name.text), " is not closed");
}

// "<0,5" means "<0".
void WarnOfDecimalComma(const Token& value, Diagnostics& diagnostics) {
  for (std::string_view rest = value.Name(); !rest.empty();) {
    const size_t sign = rest.find_first_of("<>");
    if (sign == std::string_view::npos) return;
    rest.remove_prefix(
        std::min(rest.find_first_not_of("<>=", sign), rest.size()));
    const std::string_view bound =
        rest.substr(0, rest.find(',', rest.find(',') + 1));
    if (!HasDecimalComma(bound)) continue;
    diagnostics.Warning(value.pos,
                        Cat(Quoted(bound), " is read as ", LeadingNumber(bound),
                            kDecimalCommaHint),
                        {"decimal-comma", std::string(bound)});
  }
}

}  // namespace

void ScriptReader::Read(const ScriptFile& root, ScriptFiles& files) {
  const size_t first_group = spec_.groups.size();
  Open(root);
  while (!open_.empty()) {
    const Token token = tokens().Next();
    if (token.text.empty()) {
      open_.pop_back();
    } else {
      ReadStatement(token, files);
    }
  }
  if (std::exchange(is_source2_, false)) SpeakEachLineOnce(first_group);
  ReportUnknown();
}

void ScriptReader::NoteUnknown(const Known& among, const Token& name,
                               std::string discarded) {
  if (unknown_.size() > Diagnostics::kMostKept) return;
  unknown_.push_back({&among, name.ToWord(), std::move(discarded)});
}

void ScriptReader::ReportUnknown() {
  std::array<NameMap<std::string>, 2> hints;
  for (const auto& [among, name, discarded] : std::exchange(unknown_, {})) {
    const bool is_group = among == &groups_;
    const auto [entry, added] = hints[is_group].try_emplace(name.text);
    std::string& hint = entry->second;
    const uint32_t later = among->Find(name.text);
    const bool is_late = later != kNoIndex;
    if (is_late) {
      const Word& definition =
          is_group ? spec_.groups[later].name : spec_.criteria[later].name;
      hint = Cat("; it is only defined later, at ", Describe(definition.pos));
    } else if (added && serves_author_) {
      hint = diagnostics_.Suggest(name.text, among->names.names());
    }
    const bool skipped = discarded.empty();
    diagnostics_.Warning(
        name.pos,
        Cat("unknown ", among->kind, " ", Quoted(name.text),
            skipped ? ", so it is skipped"
                    : Cat(", so rule ", discarded, " is discarded"),
            hint),
        {.kind = Cat(is_late ? "late-" : "unknown-",
                     skipped ? "member" : among->kind),
         .name = name.text,
         .suggests = !is_late && !hint.empty(),
         .missing =
             is_group ? Topic::Missing::kName : Topic::Missing::kCriterion});
  }
}

void ScriptReader::Open(const ScriptFile& file) {
  if (!opened_.emplace(std::string(file.name)).second) return;
  open_.emplace_back(file.name, file.contents, encoding(), items_,
                     diagnostics_);
}

void ScriptReader::ReadStatement(const Token& keyword, ScriptFiles& files) {
  tokens().Count(keyword.pos);
  if (keyword.Is("rule")) return ReadRule();
  if (keyword.Is("response")) return ReadResponse();
  if (keyword.Is("#include")) return ReadInclude(files);
  if (keyword.Is("enumeration")) return ReadEnumeration();
  if (keyword.StartsStatement()) return ReadNamedCriterion();
  if (keyword.Is("conceptpriority")) return ReadConceptPriority();
  if (keyword.Is("whitelistname")) {
    tokens().Next();  // Wits loads every file, whichever list it is on.
    return;
  }

  diagnostics_.Error(
      keyword.pos,
      Cat("expected rule, response, criterion, enumeration or #include, not ",
          Quoted(keyword.text),
          keyword.text.starts_with("/*") ? "; comments start with //" : ""));
  // Going on from the next line that starts a statement finds later mistakes.
  Token token = tokens().Next();
  while (!token.at_end && !(token.StartsStatement() && token.pos.column == 1)) {
    token = tokens().Next();
  }
  tokens().Unread();
}

void ScriptReader::ReadInclude(ScriptFiles& files) {
  const Token path = tokens().Next();
  const absl::StatusOr<ScriptFile> file = files.Open(path.text);
  if (file.ok()) return Open(*file);
  std::string message(file.status().message());
  if (absl::IsNotFound(file.status())) {
    diagnostics_.Warning(path.pos, std::move(message),
                         {"missing-include", std::string(path.text)});
  } else {
    diagnostics_.Error(path.pos, std::move(message));
  }
}

bool ScriptReader::Opens(std::string_view kind, const Word& name) {
  const Token token = tokens().Next();
  if (token.Is("{")) return true;
  tokens().Fail(token.at_end ? name.pos : token.pos,
                Cat("expected '{' after ", kind, " ", Quoted(name.text)));
  return false;
}

void ScriptReader::ReadEnumeration() {
  const Word name = tokens().Next().ToWord();
  if (!Opens("enumeration", name)) return;
  for (Token key = tokens().Next(); !key.Is("}"); key = tokens().Next()) {
    tokens().Count(key.pos);
    const Token number = tokens().Next();
    if (number.at_end || key.Is("{") || number.Is("{")) {
      return tokens().Fail(name.pos, NotClosed("enumeration", name));
    }
    const float value = tokens().NumberOf(number);
    const auto [first, added] = spec_.enumerations.try_emplace(
        Cat("[", name.text, "::", key.Name(), "]"), value);
    if (added || first->second == value) continue;
    diagnostics_.Warning(key.pos,
                         Cat(Quoted(first->first), " is already ",
                             first->second, ", and stays so"),
                         {"symbol-defined-twice", first->first});
  }
}

void ScriptReader::ReadNamedCriterion() {
  CriterionSpec criterion = ReadCriterion(tokens().Next().ToWord());
  const auto next = static_cast<uint32_t>(spec_.criteria.size());
  const uint32_t index = criteria_.Add(criterion.name.text, next);
  if (index == next) return spec_.criteria.push_back(std::move(criterion));

  CriterionSpec& first = spec_.criteria[index];
  if (SayTheSame(first, criterion)) return;
  diagnostics_.Warning(
      criterion.name.pos,
      Cat("criterion ", Quoted(criterion.name.text), " replaces the one at ",
          Describe(first.name.pos), ", also in the rules before it"),
      {"replaced-criterion", criterion.name.text});
  first = std::move(criterion);
}

CriterionSpec ScriptReader::ReadCriterion(Word name) {
  CriterionSpec criterion{.name = std::move(name)};
  bool has_body = false;
  while (!has_body || tokens().LineGoesOn()) {
    const Token token = tokens().Next();
    if (token.at_end || token.StartsStatement() ||
        (token.Is("}") && !criterion.name)) {
      tokens().Unread();
      break;
    }
    if (token.Is("required")) {
      criterion.required = true;
    } else if (token.Is("weight")) {
      criterion.weight = ToHalfPrecision(tokens().NextNumber());
    } else if (token.Is("{")) {
      ReadMembers(token.pos, criterion);
      has_body = true;
    } else {
      if (!criterion.key.empty()) {
        diagnostics_.Warning(token.pos,
                             Cat(Quoted(token.text),
                                 " is read as a key, which "
                                 "replaces ",
                                 Quoted(criterion.key)),
                             {"second-key", std::string(token.text)});
      }
      const Token value = tokens().Next();
      criterion.key = token.Name();
      criterion.value_pos = value.pos;
      WarnOfDecimalComma(value, diagnostics_);
      criterion.comparison = ParseComparison(value.Name(), value.pos,
                                             spec_.enumerations, diagnostics_);
      has_body = true;
    }
  }
  if (!has_body) {
    diagnostics_.Warning(criterion.name.pos,
                         "this criterion has no key and value, so it never "
                         "matches");
  }
  return criterion;
}

void ScriptReader::ReadMembers(SourcePos opening, CriterionSpec& criterion) {
  for (Token name = tokens().Next(); !name.Is("}"); name = tokens().Next()) {
    if (name.at_end || name.Is("{")) {
      return tokens().Fail(opening, "this '{' is not closed");
    }
    if (const uint32_t found = criteria_.Find(name.Name()); found != kNoIndex) {
      criterion.members.push_back(found);
    } else {
      NoteUnknown(criteria_, name);
    }
  }
}

void ScriptReader::ReadConceptPriority() {
  const Word name = tokens().Next().ToWord();
  const Token value = tokens().Next();
  const bool is_exempt = value.Is("nopriority");
  if (!name || (!is_exempt && !ParseNumber(value.text))) {
    diagnostics_.Error(
        name.pos,
        "conceptpriority takes a concept, and a number or nopriority");
    if (value.StartsStatement() || value.StartsSetting()) tokens().Unread();
    return;
  }
  spec_.concepts.push_back(
      {name, is_exempt ? kNoPriority : tokens().NumberOf(value)});
}

void ScriptReader::ReadRule() {
  RuleDraft draft{.rule = {.name = tokens().Next().ToWord()}};
  const Word& name = draft.rule.name;
  if (!Opens("rule", name)) return;
  for (Token token = tokens().Next(); !token.Is("}"); token = tokens().Next()) {
    if (tokens().failed()) return;
    if (token.at_end) {
      diagnostics_.Warning(name.pos, NotClosed("rule", name),
                           {"open-rule", name.text});
      break;
    }
    if (token.Is("rule") || token.Is("enumeration") || token.Is("#include")) {
      diagnostics_.Error(name.pos, NotClosed("rule", name));
      return tokens().Unread();
    }
    if (!ReadRuleFlag(token, draft.rule)) ReadRulePart(token, draft);
  }
  FinishRule(std::move(draft));
}

bool ScriptReader::ReadRuleFlag(const Token& token, RuleSpec& rule) {
  bool* const flag = token.Is("matchonce")             ? &rule.matchonce
                     : token.Is("applycontexttoworld") ? &rule.audience.world
                     : token.Is("applycontexttosquad") ? &rule.audience.squad
                     : token.Is("applycontexttoenemy") ? &rule.audience.enemy
                                                       : nullptr;
  if (flag != nullptr) *flag = true;
  return flag != nullptr;
}

void ScriptReader::ReadRulePart(const Token& token, RuleDraft& draft) {
  RuleSpec& rule = draft.rule;
  if (token.Is("criteria") || token.Is("criterion")) {
    ReadNames(criteria_, rule.criteria, draft);
  } else if (token.Is("response")) {
    ReadNames(groups_, rule.groups, draft);
  } else if (token.Is("applycontext")) {
    const Token text = tokens().Next();
    tokens().Count(text.pos, std::ranges::count(text.text, ':'));
    if (tokens().failed()) return;
    if (!draft.contexts.empty()) draft.contexts += ',';
    draft.contexts += text.text;
    draft.contexts_pos = text.pos;
  } else if (token.Is("forceweight")) {
    const Token number = tokens().Next();
    const int64_t written = ToWhole(LeadingNumber(number.text));
    rule.forceweight = static_cast<uint8_t>(written);
    if (rule.forceweight == written) return;
    diagnostics_.Warning(number.pos,
                         Cat("forceweight counts modulo 256, so ", written,
                             " is read as ", int{rule.forceweight}),
                         {"wrapped-weight"});
  } else {
    tokens().Unread();
    tokens().Count(token.pos);
    rule.criteria.push_back(static_cast<uint32_t>(spec_.criteria.size()));
    spec_.criteria.push_back(ReadCriterion({.pos = token.pos}));
  }
}

void ScriptReader::ReadNames(const Known& known, std::vector<uint32_t>& indexes,
                             RuleDraft& draft) {
  // Gathered first, so that `indexes` grows once.
  absl::InlinedVector<uint32_t, 32> found;
  while (tokens().LineGoesOn()) {
    const Token name = tokens().Next();
    if (name.Is("}")) {
      diagnostics_.Warning(name.pos,
                           "this '}' closes the rule here, but Valve's engines "
                           "need it on a line of its own");
      tokens().Unread();
      break;
    }
    if (const uint32_t index = known.Find(name.Name()); index != kNoIndex) {
      found.push_back(index);
      continue;
    }
    draft.valid = false;
    NoteUnknown(known, name, Quoted(draft.rule.name.text));
  }
  indexes.insert(indexes.end(), found.begin(), found.end());
}

void ScriptReader::FinishRule(RuleDraft draft) {
  if (!draft.valid) return;
  RuleSpec& rule = draft.rule;
  Audience& audience = rule.audience;
  audience.speaker = !audience.world && !audience.squad && !audience.enemy;
  const std::vector<ContextItem> items =
      SplitContexts(draft.contexts, draft.contexts_pos, diagnostics_);
  rule.contexts.reserve(items.size());
  for (const ContextItem& item : items) {
    ContextSpec context = ParseContextValue(item.value);
    context.key = {std::string(item.key), draft.contexts_pos};
    context.duration = item.duration;
    rule.contexts.push_back(std::move(context));
  }
  spec_.rules.push_back(std::move(rule));
}

}  // namespace wits
