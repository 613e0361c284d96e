#ifndef WITS_CORE_PACK_YAML_REPAIRS_H_
#define WITS_CORE_PACK_YAML_REPAIRS_H_

#include <string>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/pack/yaml_tree.h"

// What yaml-cpp's events leave to be done before a tree means what it says.

namespace wits {

// Inside {} and [] the parser ends a value at any `?`, though YAML allows
// `[Who goes there?]`. These swap each `?` within text for a control character,
// which no file may hold, and back.
std::string HideQuestionMarks(std::string contents);
std::string RestoreQuestionMarks(std::string text);

// Inside {} and [] a comma ends a value, even in `min(a, b)`. Joins the pieces
// in such a collection again, as far as their parentheses close.
void RejoinCalls(YamlNode& collection);

// Reports and drops repeated keys, then expands `<<`.
void SettleKeys(YamlNode& map, Diagnostics& diagnostics);

// Reports what its author is unlikely to have meant: text in a wrong encoding,
// within curly quotes, or with the backslashes of a path taken for escapes.
void WarnOfMisreadText(const YamlNode& scalar, Diagnostics& diagnostics);

// What to tell an author about the parser's `complaint` of `line`.
std::string ExplainSyntaxError(const std::string& complaint,
                               std::string_view line);

}  // namespace wits

#endif  // WITS_CORE_PACK_YAML_REPAIRS_H_
