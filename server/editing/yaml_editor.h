#ifndef WITS_SERVER_EDITING_YAML_EDITOR_H_
#define WITS_SERVER_EDITING_YAML_EDITOR_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/pack/yaml_tree.h"

namespace wits {

// Changes values in a YAML file, and leaves every other byte as it is. It goes
// by the common layouts, so load the result to be sure of what it means.
class YamlEditor {
 public:
  // Keys in any letter case, and indexes into lists.
  using Path = std::vector<std::string>;

  // The lines of `text` end in LF.
  explicit YamlEditor(std::string_view text);

  const std::string& text() const { return text_; }

  // Null if there is none. Good until the next change.
  const YamlNode* Find(const Path& path) const;

  // Whether all that is not at or below `path` reads as it does in `other`. An
  // alias can carry a change far from where it was made.
  bool SameOutside(const Path& path, const YamlEditor& other) const;

  // `value` and `item` are YAML on one line. These return false if the layout
  // is beyond them.

  // Replaces a value that is no block, or adds the last key of `path`.
  bool Set(const Path& path, std::string_view value);

  // Writes out what `path` reaches by an alias or `<<`, as far as it exists, so
  // that a change there leaves the anchor alone. The meaning stays.
  bool Detach(const Path& path);

  // Makes each name in a list a key with `value`.
  bool ListToMap(const Path& list, std::string_view value);

  // As in a pack, a lone value counts as a list of one.
  Path ItemOf(Path list, size_t index) const;
  // Adds to the end of a list, which it makes if need be.
  bool Append(const Path& list, std::string_view item);
  // A comment on the item's own lines goes with it.
  bool Remove(const Path& list, size_t index);

 private:
  size_t Offset(SourcePos pos) const;
  size_t Start(const YamlNode& node) const;
  // Whether the list or map is written on lines of its own, without brackets.
  bool IsBlock(const YamlNode& node) const;
  std::optional<size_t> End(const Path& path) const;
  // Just past the colon that follows the key of `node`, if there is one.
  std::optional<size_t> PastColon(const YamlNode& node) const;

  // Gives a value to a key that has none, or `~`.
  bool Fill(const YamlNode& node, std::string_view value);
  bool MakeList(const Path& path);
  // Adds `flow` within the brackets of what is at `path`, or else `lines` below
  // it. `empty` is the pair of brackets that it would have.
  bool Extend(const Path& path, std::string_view empty, std::string_view flow,
              const std::vector<std::string>& lines);
  bool AddInBrackets(size_t open, std::string_view item);
  bool RemoveInBrackets(size_t open, size_t index);
  bool Replace(size_t from, size_t to, std::string_view with);

  std::string text_;
  YamlNode root_;
};

}  // namespace wits

#endif  // WITS_SERVER_EDITING_YAML_EDITOR_H_
