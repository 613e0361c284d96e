#ifndef WITS_SERVER_EDITING_YAML_LAYOUT_H_
#define WITS_SERVER_EDITING_YAML_LAYOUT_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// Where things stand in the text of a YAML file, whose lines end in LF. The
// parser tells where a value starts, but not where it ends. All are offsets.
namespace wits {

struct TextSpan {
  size_t from = 0;
  size_t to = 0;
};

size_t LineStart(std::string_view text, size_t at);
size_t LineEnd(std::string_view text, size_t at);

// The first thing from `at` on that is neither space nor comment.
size_t PastBlanks(std::string_view text, size_t at);

// Just past the quote that closes the one at `at`.
size_t PastQuoted(std::string_view text, size_t at);

// The key may come after a dash, and `at` may be within its quotes.
size_t IndentOfKey(std::string_view text, size_t at);

// The end of the last line that belongs under the key at `key`, other than a
// comment.
size_t BlockEnd(std::string_view text, size_t key);

// From the end of one line to that of the comment lines which follow it, and
// are indented by more than `indent`.
size_t PastDeeperComments(std::string_view text, size_t end, size_t indent);

// Of the list whose first dash is at `dash`, each from its own dash to the end
// of its last line.
std::vector<TextSpan> BlockItems(std::string_view text, size_t dash);

struct Brackets {
  std::vector<TextSpan> items;  // Without their commas and comments.
  size_t filled = 0;            // Just past the last item, comma or opening.
  size_t close = 0;
};
std::optional<Brackets> MatchBrackets(std::string_view text, size_t open);

}  // namespace wits

#endif  // WITS_SERVER_EDITING_YAML_LAYOUT_H_
