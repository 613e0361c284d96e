#ifndef WITS_CORE_SCRIPTS_GROUP_READER_H_
#define WITS_CORE_SCRIPTS_GROUP_READER_H_

#include "core/base/diagnostics.h"
#include "core/rules/spec.h"
#include "core/scripts/tokenizer.h"

namespace wits {

// Reads what follows the keyword `response`, and adds the group to `spec`.
void ReadGroup(Tokenizer& tokens, ResponseSpec& spec, Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_SCRIPTS_GROUP_READER_H_
