#ifndef WITS_SERVER_IMPORT_DATA_CONTRACT_H_
#define WITS_SERVER_IMPORT_DATA_CONTRACT_H_

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "pugixml.hpp"

#include "core/base/diagnostics.h"

namespace wits {

// An XML file as .NET's data contract serializer writes it: an object stands in
// full where it is first used, and later uses refer to it. Every node that this
// class returns is the object itself, or is empty for null. An empty node may
// be passed back in, and has no members. Mistakes go to the diagnostics.
class DataContract {
 public:
  using Node = pugi::xml_node;

  // `file` and `diagnostics` must outlive the document.
  DataContract(std::string_view file, std::string_view bytes,
               Diagnostics& diagnostics);

  // Empty if the file is not XML.
  Node root() const { return document_.document_element(); }
  // Without its namespace prefix.
  static std::string_view NameOf(Node node);
  SourcePos PosOf(Node node) const;

  Node Member(Node object, std::string_view name);
  // Also reports that it is absent or null.
  Node Require(Node object, std::string_view name);
  // The items of the member `name`, leaving out nulls.
  std::vector<Node> Items(Node object, std::string_view name);

  std::string Text(Node node);
  // Each gives `absent` for an empty node.
  float Number(Node node, float absent = 0);
  bool Bool(Node node, bool absent = false);
  // Which of `names` it is; the first for an empty node.
  size_t Choice(Node node, std::initializer_list<std::string_view> names);

 private:
  Node Resolve(Node node);
  SourcePos PosAt(ptrdiff_t offset) const;
  bool Spend(size_t cost, Node node);
  void Expected(Node node, std::string_view what);

  std::string_view file_;
  Diagnostics& diagnostics_;
  pugi::xml_document document_;
  std::vector<size_t> line_starts_ = {0};
  absl::flat_hash_map<std::string_view, Node> objects_;  // By id.
  size_t spent_ = 0;
};

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_DATA_CONTRACT_H_
