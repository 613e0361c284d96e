#ifndef WITS_SERVER_SCENARIOS_YAML_TEXT_H_
#define WITS_SERVER_SCENARIOS_YAML_TEXT_H_

#include <span>
#include <string>
#include <string_view>

namespace wits {

// Pieces for writing YAML that is laid out by hand.

// A scalar that reads back as this very text, as a key or a value, inside
// brackets or not. It has quotes only if it needs them.
std::string YamlText(std::string_view text);

// "[a, b]" and "{a: 1, b: 2}", of items that are YAML already.
std::string YamlList(std::span<const std::string> items);
std::string YamlMap(std::span<const std::string> entries);

// `text` as UTF-8 on one line, with a space for each control character. It is
// then safe in a comment, a terminal or an XML file.
std::string Printable(std::string_view text);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_YAML_TEXT_H_
