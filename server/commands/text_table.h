#ifndef WITS_SERVER_COMMANDS_TEXT_TABLE_H_
#define WITS_SERVER_COMMANDS_TEXT_TABLE_H_

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

namespace wits {

using TextTable = std::vector<std::vector<std::string>>;

// Lines up rows of equal length. The first `names` columns hold users' text and
// stand to the left, and the rest to the right.
void PrintTable(TextTable rows, size_t names, std::ostream& out);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_TEXT_TABLE_H_
