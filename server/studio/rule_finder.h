#ifndef WITS_SERVER_STUDIO_RULE_FINDER_H_
#define WITS_SERVER_STUDIO_RULE_FINDER_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/rules/spec.h"
#include "server/studio/text_search.h"
#include "server/studio/workspace.h"

namespace wits::studio {

// Searches rules by their names, criteria, lines and notes. That includes the
// parts of a criterion, and the responses that a response draws from.
class RuleFinder {
 public:
  // How well something fits the search. A later one is better.
  enum class Fit : uint8_t { kNot, kSomeWords, kAllWords, kPhrase };

  // `written` must outlive the finder.
  RuleFinder(std::string_view search, const WrittenPack& written);

  // With nothing to search for, every rule has all words, and no line has any.
  Fit FitOf(const RuleSpec& rule);
  Fit FitOf(const EntrySpec& entry);

  // Those of its responses, and then of the responses that they name.
  std::vector<const EntrySpec*> EntriesOf(const RuleSpec& rule) const;

 private:
  using Found = TextSearch::Found;

  Found In(const EntrySpec& entry);
  Fit FitOf(Found found) const;
  std::vector<uint32_t> GroupsOf(const RuleSpec& rule) const;

  const ResponseSpec& spec_;
  TextSearch search_;
  NameMap<uint32_t> groups_by_name_;
  // Many rules share a criterion or a response, so each is read once.
  std::vector<Found> criteria_;
  std::vector<Found> groups_;
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_RULE_FINDER_H_
