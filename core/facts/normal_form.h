// Puts what a game says in the one form that the engine is given, however it
// came: text is UTF-8 with its accents composed, as a pack's is, and facts by
// name are sorted, the last of a name winning. Doing it twice changes nothing.
#ifndef WITS_CORE_FACTS_NORMAL_FORM_H_
#define WITS_CORE_FACTS_NORMAL_FORM_H_

#include <string>
#include <vector>

#include "core/facts/tick.h"

namespace wits {

void Normalize(std::string& text);
void Normalize(std::vector<NamedValue>& facts);
void Normalize(Tick& tick);

}  // namespace wits

#endif  // WITS_CORE_FACTS_NORMAL_FORM_H_
