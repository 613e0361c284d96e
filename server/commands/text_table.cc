#include "server/commands/text_table.h"

#include <algorithm>
#include <utility>

#include "core/explain/explanation.h"

namespace wits {
namespace {

size_t Characters(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

void PrintTable(TextTable rows, size_t names, std::ostream& out) {
  std::vector<size_t> widths(rows.at(0).size());
  for (std::vector<std::string>& row : rows) {
    for (size_t i = 0; i < widths.size(); ++i) {
      row[i] = OneLine(std::move(row[i]));
      widths[i] = std::max(widths[i], Characters(row[i]));
    }
  }
  for (const std::vector<std::string>& row : rows) {
    for (size_t i = 0; i < widths.size(); ++i) {
      const std::string padding(widths[i] - Characters(row[i]), ' ');
      out << (i == 0 ? "" : "  ")
          << (i < names ? row[i] + padding : padding + row[i]);
    }
    out << '\n';
  }
}

}  // namespace wits
