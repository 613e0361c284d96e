#ifndef WITS_CORE_PACK_SAVED_TEXT_H_
#define WITS_CORE_PACK_SAVED_TEXT_H_

#include <string>
#include <string_view>

namespace wits {

// A file's text, however an editor saved it: lines end in LF, and no byte order
// mark or closing Ctrl-Z is left.
std::string PlainText(std::string_view bytes);

// YAML takes a no-break space for a letter, and web pages indent with them.
// Makes such spaces plain, except within text.
std::string WithPlainSpacing(std::string_view yaml);

}  // namespace wits

#endif  // WITS_CORE_PACK_SAVED_TEXT_H_
