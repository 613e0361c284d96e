#ifndef WITS_CORE_PACK_CSV_H_
#define WITS_CORE_PACK_CSV_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace wits {

// Rows and columns count from 1, as in a spreadsheet.
struct CsvFault {
  int row = 1;
  int column = 1;
  std::string cause;
};

struct CsvRecord {
  int row = 1;
  std::span<const std::string> cells;
  std::string_view written;  // Within the text, with its line end.
};

// Gives `use` each row of `text`, whose lines end in LF, until it returns
// false. Blank rows count too.
std::optional<CsvFault> ReadCsv(std::string_view text, char delimiter,
                                absl::FunctionRef<bool(const CsvRecord&)> use);

// With no line end.
std::string CsvRow(std::span<const std::string> cells, char delimiter);

// Puts an apostrophe before text that a spreadsheet would take for a formula,
// or would rewrite as a number, a date or a bool.
std::string Guarded(std::string_view cell);
// Undoes just that.
std::string_view Unguarded(std::string_view cell);

}  // namespace wits

#endif  // WITS_CORE_PACK_CSV_H_
