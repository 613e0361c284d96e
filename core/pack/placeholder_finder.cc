#include "core/pack/placeholder_finder.h"

#include <algorithm>
#include <vector>

#include "core/rules/braces.h"

namespace wits {

void PlaceholderFinder::AddOriginals() {
  for (RuleSpec& rule : draft_.spec.rules) {
    if (rule.from_script) continue;
    std::vector<EntrySpec>& entries =
        draft_.spec.groups[rule.groups.front()].entries;
    rule.has_only_blanks = !entries.empty();
    for (EntrySpec& entry : entries) {
      if (entry.is_line()) Add(entry.text, /*in_original=*/true, entry);
      rule.has_only_blanks &= !entry.blanks.empty();
    }
  }
}

void PlaceholderFinder::Add(const Word& text, bool in_original,
                            EntrySpec& entry) {
  std::vector<Placeholder>& placeholders = draft_.spec.placeholders;
  std::vector<Blank>& blanks = entry.blanks;
  const size_t before = blanks.size();
  for (std::string_view rest = text.text; !rest.empty();) {
    const TextPiece piece = TakePiece(rest);
    if (!piece.in_braces) continue;
    const auto [known, added] =
        by_text_.try_emplace(std::string(piece.text), placeholders.size());
    if (added) {
      const std::string& held = known->first;
      placeholders.push_back(
          {held, draft_.Add({.when = {held, text.pos, /*verbatim=*/false},
                             .use = RuleConditionSpec::Use::kPlaceholder})});
    }
    blanks.push_back({known->second, in_original});
  }
  if (blanks.size() == before) return;
  std::ranges::stable_sort(blanks, {},
                           [&](const Blank& blank) -> const std::string& {
                             return placeholders[blank.placeholder].text;
                           });
  const auto same = [](const Blank& a, const Blank& b) {
    return a.placeholder == b.placeholder;
  };
  blanks.erase(std::unique(blanks.begin(), blanks.end(), same), blanks.end());
}

}  // namespace wits
