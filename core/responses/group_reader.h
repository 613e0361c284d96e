#ifndef WITS_CORE_RESPONSES_GROUP_READER_H_
#define WITS_CORE_RESPONSES_GROUP_READER_H_

#include <optional>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/responses/spec.h"
#include "core/responses/tokenizer.h"

namespace wits {

// Reads what follows the keyword `response`, and adds the group to `spec`.
void ReadGroup(Tokenizer& tokens, ResponseSpec& spec, Diagnostics& diagnostics);

// As scripts and lines spell it.
std::string_view NameOf(EntryType type);
std::optional<EntryType> EntryTypeNamed(std::string_view name);

// Whom `then NAME` asks: a keyword's meaning, or else kNamed.
FollowUpSpec::Target TargetNamed(std::string_view name);

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_GROUP_READER_H_
