#include "server/import/data_contract.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_join.h"

#include "core/base/byte_order_mark.h"
#include "core/base/control_characters.h"
#include "core/base/text.h"
#include "core/facts/schema.h"

namespace wits {
namespace {

// References let a small file describe a great deal, so reading has a budget.
// Looking at an element costs 1, as does a byte of text.
constexpr size_t kBudget = size_t{64} << 20;
constexpr size_t kCostOfAnItem = 32;

std::string_view WithoutPrefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

pugi::xml_attribute AttributeOf(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute attribute) {
    return WithoutPrefix(attribute.name()) == name;
  });
}

// What the file's first bytes say that it is written in.
std::string EncodingOf(std::string_view bytes) {
  pugi::xml_document start;
  switch (start
              .load_buffer(bytes.data(), Prefix(bytes, 512).size(),
                           pugi::parse_declaration)
              .encoding) {
    case pugi::encoding_utf16_le:
      return "UTF-16LE";
    case pugi::encoding_utf16_be:
      return "UTF-16BE";
    case pugi::encoding_utf32_le:
      return "UTF-32LE";
    case pugi::encoding_utf32_be:
      return "UTF-32BE";
    default:
      break;
  }
  // An editor that saves in another encoding leaves the declaration as it was.
  const std::string declared =
      start.first_child().attribute("encoding").value();
  return declared.empty() || StartsWithIgnoringCase(declared, "utf") ||
                 bytes.starts_with(kByteOrderMark)
             ? kDefaultEncoding
             : declared;
}

}  // namespace

DataContract::DataContract(std::string_view file, std::string_view bytes,
                           Diagnostics& diagnostics)
    : file_(file), diagnostics_(diagnostics) {
  const std::string encoding = EncodingOf(bytes);
  const std::optional<std::string> text = ToUtf8(bytes, encoding.c_str());
  if (!text) {
    diagnostics.Error({file}, Cat("unknown encoding ", Quoted(encoding)));
    return;
  }
  if (HasC1Control(*text)) {
    diagnostics.Warning({file},
                        "some text is not in the encoding that the file "
                        "declares; save it as UTF-8");
  }
  for (size_t i = 0; i < text->size(); ++i) {
    if ((*text)[i] == '\n') line_starts_.push_back(i + 1);
  }
  const pugi::xml_parse_result parsed = document_.load_buffer(
      text->data(), text->size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const bool cut = parsed.status != pugi::status_no_document_element &&
                     text->find('>', parsed.offset + 1) == std::string::npos;
    diagnostics.Error(PosAt(parsed.offset),
                      Cat("invalid XML: ", ToLower(parsed.description()),
                          cut ? "; the file may be cut short" : ""));
    document_.reset();
    return;
  }
  // It visits every node without recursion, as nothing is ever found.
  document_.find_node([&](Node node) {
    const std::string_view id = AttributeOf(node, "Id").value();
    if (!id.empty() && !objects_.try_emplace(id, node).second)
      diagnostics.Error(PosOf(node),
                        Cat("two objects have the id ", Quoted(id)));
    return false;
  });
}

std::string_view DataContract::NameOf(Node node) {
  return WithoutPrefix(node.name());
}

SourcePos DataContract::PosAt(ptrdiff_t offset) const {
  const auto at = static_cast<size_t>(std::max<ptrdiff_t>(offset, 0));
  const auto next = std::ranges::upper_bound(line_starts_, at);
  return {file_, static_cast<int>(next - line_starts_.begin()),
          static_cast<int>(at - *std::prev(next)) + 1};
}

SourcePos DataContract::PosOf(Node node) const {
  return PosAt(node.offset_debug() - 1);  // That is where its name starts.
}

bool DataContract::Spend(size_t cost, Node node) {
  if (spent_ > kBudget) return false;
  spent_ += cost;
  if (spent_ <= kBudget) return true;
  diagnostics_.Error(PosOf(node),
                     "with its references followed, the project is larger than "
                     "any pack may be");
  return false;
}

DataContract::Node DataContract::Resolve(Node node) {
  const pugi::xml_attribute reference = AttributeOf(node, "Ref");
  if (reference.empty())
    return AttributeOf(node, "nil").as_bool() ? Node() : node;
  const auto object = objects_.find(std::string_view(reference.value()));
  if (object != objects_.end()) return object->second;
  diagnostics_.Error(PosOf(node),
                     Cat("<", NameOf(node), "> refers to the object ",
                         Quoted(reference.value()), ", which the file lacks"));
  return {};
}

DataContract::Node DataContract::Member(Node object, std::string_view name) {
  for (const Node member : object.children()) {
    if (!Spend(1, object)) break;
    if (NameOf(member) == name) return Resolve(member);
  }
  return {};
}

DataContract::Node DataContract::Require(Node object, std::string_view name) {
  const size_t errors = diagnostics_.errors();
  const Node member = Member(object, name);
  if (member.empty() && !object.empty() && diagnostics_.errors() == errors &&
      spent_ <= kBudget) {
    diagnostics_.Error(PosOf(object),
                       Cat("<", NameOf(object), "> needs <", name, ">"));
  }
  return member;
}

std::vector<DataContract::Node> DataContract::Items(Node object,
                                                    std::string_view name) {
  std::vector<Node> items;
  for (const Node child : Member(object, name).children()) {
    if (!Spend(kCostOfAnItem, object)) break;
    const Node item = Resolve(child);
    if (item.type() == pugi::node_element) items.push_back(item);
  }
  return items;
}

std::string DataContract::Text(Node node) {
  std::string text;
  for (const Node part : node.children()) {
    if (spent_ > kBudget) break;
    const std::string_view piece = part.value();
    if (Spend(1 + piece.size(), node)) text += piece;
  }
  return ToUtf8(text).value_or("");  // &#xD800; is not a character.
}

void DataContract::Expected(Node node, std::string_view what) {
  if (spent_ > kBudget) return;
  diagnostics_.Error(PosOf(node), Cat("<", NameOf(node), "> must be ", what,
                                      ", not ", Quoted(Text(node))));
}

float DataContract::Number(Node node, float absent) {
  if (node.empty()) return absent;
  const std::optional<double> number = ParseNumber(Trim(Text(node)));
  if (!number) Expected(node, "a finite number such as 0.5");
  return static_cast<float>(
      std::clamp<double>(number.value_or(absent), -kHuge, kHuge));
}

bool DataContract::Bool(Node node, bool absent) {
  if (node.empty()) return absent;
  const std::string text = ToLower(Trim(Text(node)));
  if (text == "true" || text == "1") return true;
  if (text != "false" && text != "0") Expected(node, "true or false");
  return false;
}

size_t DataContract::Choice(Node node,
                            std::initializer_list<std::string_view> names) {
  if (node.empty()) return 0;
  const std::string text = Text(node);
  std::vector<std::string> known;
  for (const std::string_view name : names) {
    if (EqualsIgnoringCase(name, Trim(text))) return known.size();
    known.emplace_back(name);
  }
  Expected(node, Cat("one of ", absl::StrJoin(known, ", ")));
  return 0;
}

}  // namespace wits
