#ifndef WITS_CORE_PACK_YAML_TREE_H_
#define WITS_CORE_PACK_YAML_TREE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"

namespace wits {

// Of a key, and of other names that get copied.
inline constexpr size_t kLongestName = 1024;

// One value of a YAML file. Scalars stay text until a reader gives them a type.
struct YamlNode {
  enum class Kind : uint8_t {
    kEmpty,
    kScalar,
    kList,
    kMap,
    kBroken,  // Already reported, so readers pass over it in silence.
  };

  bool is_empty() const { return kind == Kind::kEmpty; }
  bool is_scalar() const { return kind == Kind::kScalar; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

  Kind kind = Kind::kEmpty;
  bool quoted = false;    // A scalar in quotes or in a block is always text.
  bool verbatim = false;  // `text` stands at `pos` just so, on one line.
  Word key;               // If its parent is a map.
  SourcePos pos;
  std::string text;                // UTF-8.
  std::vector<YamlNode> children;  // A map's keys differ, even ignoring case.
};

// How many values `node` holds, itself included. Long text counts as several.
size_t CountValues(const YamlNode& node);

// Bounds the values of many files together, since aliases let each small file
// stand for a great many.
class ValueCounter {
 public:
  // False once there are too many, which is reported.
  bool Admit(const YamlNode& file, Diagnostics& diagnostics);

 private:
  size_t values_ = 0;
};

// Reads one file, whose lines end in LF, with aliases and `<<` expanded. Gives
// a broken node if the syntax is wrong. `file` must outlive the tree.
YamlNode ParseYaml(std::string_view file, std::string_view contents,
                   Diagnostics& diagnostics);

}  // namespace wits

#endif  // WITS_CORE_PACK_YAML_TREE_H_
