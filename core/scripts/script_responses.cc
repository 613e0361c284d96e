// The part of ScriptReader that reads responses. In Source 2 they may have
// criteria of their own, and other responses inside them.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/scripts/group_reader.h"
#include "core/scripts/same_definitions.h"
#include "core/scripts/script_reader.h"

namespace wits {

void ScriptReader::ReadResponse() {
  const Token name = tokens().Next();
  std::vector<ResponseDraft> drafts;
  ReadResponseBody(
      {.name = name.ToWord(), .key_stem = std::string(name.Name())}, kNoIndex,
      0, drafts);
  for (ResponseDraft& draft : drafts) {
    NameGroup(draft);
    if (draft.outer != kNoIndex && !tokens().failed()) {
      InheritCriteria(drafts[draft.outer].own, draft.own);
    }
    if (draft.has_criteria) {
      is_source2_ = true;
      // One that only holds others has nothing to say where none of them fits.
      const bool speaks =
          !draft.has_nested || !spec_.groups[draft.group].entries.empty();
      draft.own.rule.groups = {draft.group};
      if (speaks) FinishRule(draft.own);
    } else if (!draft.own.contexts.empty() || draft.own.rule.matchonce) {
      diagnostics_.Warning(draft.own.rule.name.pos,
                           "a response needs criteria of its own for "
                           "applycontext or matchonce; they are skipped");
    }
  }
}

void ScriptReader::ReadResponseBody(GroupSpec group, uint32_t outer, int depth,
                                    std::vector<ResponseDraft>& drafts) {
  const auto own = static_cast<uint32_t>(drafts.size());
  const auto index = static_cast<uint32_t>(spec_.groups.size());
  spec_.groups.emplace_back();
  drafts.push_back({{{.name = group.name}}, index, outer});
  GroupReader reader(std::move(group), tokens(), spec_, sequels_,
                     serves_author_, diagnostics_);
  for (const std::optional<SourcePos> opening = reader.ReadHead(); opening;) {
    const Token token = tokens().Next();
    if (token.Is("}")) break;
    if (token.Is("criteria") || token.Is("criterion")) {
      drafts[own].has_criteria = true;
      ReadRulePart(token, drafts[own].own);
    } else if (token.Is("applycontext")) {
      ReadRulePart(token, drafts[own].own);
    } else if (token.Is("response") &&
               (tokens().Peek(0).Is("{") || tokens().Peek(1).Is("{"))) {
      ReadNestedResponse(token, reader.group(), own, depth + 1, drafts);
    } else if (token.at_end || token.Is("{") ||
               (token.StartsStatement() && !token.Is("response"))) {
      tokens().Fail(
          *opening,
          Cat("the '{' of response ", Quoted(reader.group().name.text),
              " is not closed; its '}' needs a line of its own"));
      break;
    } else if (!ReadRuleFlag(token, drafts[own].own.rule)) {
      reader.ReadItem(token);
    }
  }
  spec_.groups[index] = std::move(reader.group());
}

void ScriptReader::ReadNestedResponse(const Token& keyword, GroupSpec& around,
                                      uint32_t outer, int depth,
                                      std::vector<ResponseDraft>& drafts) {
  constexpr int kMostDepth = 16;
  tokens().Count(keyword.pos, 2);
  if (depth > kMostDepth) {
    return tokens().Fail(keyword.pos,
                         Cat("responses may nest ", kMostDepth, " deep"));
  }
  const size_t inner = drafts.size();
  GroupSpec group{
      .name = {Cat(drafts[0].own.rule.name.text, ".", inner + 1), keyword.pos},
      .key_stem = around.key_stem};
  if (!tokens().Peek(0).Is("{")) {
    group.name = tokens().Next().ToWord();
    group.key_stem = group.name.text;
  }
  const Word name = group.name;
  ReadResponseBody(std::move(group), outer, depth, drafts);
  drafts[outer].has_nested = true;
  // With nothing to set it apart, it is one more entry.
  if (!drafts[inner].has_criteria &&
      !spec_.groups[drafts[inner].group].entries.empty()) {
    around.entries.push_back({.type = EntryType::kResponse, .text = name});
  }
}

void ScriptReader::NameGroup(const ResponseDraft& draft) {
  const GroupSpec& group = spec_.groups[draft.group];
  const Word& name = group.name;
  const GroupSpec& first = spec_.groups[groups_.Add(name.text, draft.group)];
  if (&first == &group || draft.has_criteria || SayTheSame(first, group, spec_))
    return;
  diagnostics_.Warning(
      name.pos,
      Cat("response ", Quoted(name.text), " is never used, as the one at ",
          Describe(first.name.pos), " has its name"),
      {"hidden-response", name.text});
}

// A nested response must fit better than the one around it, and only when some
// criterion of its own matches.
void ScriptReader::InheritCriteria(const RuleDraft& outer, RuleDraft& draft) {
  constexpr float kEdge = 0x1p-8F;
  RuleSpec& rule = draft.rule;
  const auto any = [&](auto holds) {
    return std::ranges::any_of(rule.criteria, [&](uint32_t criterion) {
      return holds(spec_.criteria[criterion]);
    });
  };
  const bool scores = any([](const auto& each) { return each.weight > 0; });
  rule.bonus = outer.rule.bonus + (scores ? 0 : kEdge);
  if (scores && !any([](const auto& each) { return each.required; })) {
    spec_.criteria.push_back({.name = {.pos = rule.name.pos},
                              .members = rule.criteria,
                              .weight = 0,
                              .required = true});
    rule.criteria.push_back(static_cast<uint32_t>(spec_.criteria.size() - 1));
  }
  tokens().Count(rule.name.pos, outer.rule.criteria.size());
  rule.criteria.insert(rule.criteria.begin(), outer.rule.criteria.begin(),
                       outer.rule.criteria.end());
  draft.valid &= outer.valid;
}

// In Source 2 a whole story is told under one concept, so `speakonce` cannot
// mean that the concept is spent.
void ScriptReader::SpeakEachLineOnce(size_t first_group) {
  for (GroupSpec& group : std::span(spec_.groups).subspan(first_group)) {
    const auto is_once = [&](const EntrySpec& entry) {
      return spec_.deliveries[entry.delivery].speakonce;
    };
    if (group.entries.empty() || !std::ranges::all_of(group.entries, is_once))
      continue;
    group.norepeat = true;
    group.permitrepeats = false;
    for (const EntrySpec& entry : group.entries) {
      spec_.deliveries[entry.delivery].speakonce = false;
    }
  }
}

}  // namespace wits
