#ifndef WITS_SERVER_LINES_LISTING_H_
#define WITS_SERVER_LINES_LISTING_H_

#include <cstdint>
#include <string>
#include <vector>

#include "core/pack/pack.h"
#include "core/pack/pack_specs.h"

namespace wits {

// A line, as its author wrote it.
struct ListedLine {
  uint32_t number = 0;  // What its translations go by.
  const EntrySpec* entry = nullptr;
  const RuleSpec* rule = nullptr;  // The first that says it; null if none does.
};

// All of a pack's, by file and then by their place in it. They point into
// `spec`.
std::vector<ListedLine> ListLines(const ResponseSpec& spec);

// Empty if the rule names none.
std::string ConceptOf(const RuleSpec& rule, const ResponseSpec& spec);

// Such as "health < 50".
std::string TestOf(const CriterionSpec& criterion, const Pack& pack,
                   const PackSpecs& specs);
// All of the rule's tests but that of its concept.
std::string ConditionsOf(const RuleSpec& rule, const Pack& pack,
                         const PackSpecs& specs);

}  // namespace wits

#endif  // WITS_SERVER_LINES_LISTING_H_
