#ifndef WITS_SERVER_LINES_SHEET_EDIT_H_
#define WITS_SERVER_LINES_SHEET_EDIT_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"

#include "server/lines/listing.h"

namespace wits {

struct SheetText {
  std::string path;
  std::string text;  // UTF-8, with lines that end in LF.
};

// A new value for one of a line's cells.
struct CellEdit {
  std::string column;  // Such as "text", "note" or "text:fr".
  std::string seen;    // What it is thought to hold.
  std::string value;
};

// Makes the edit in the row that gives the line that column, or else in one
// that could; a translation may get a row of its own. Other rows stay as they
// are. Returns the changed sheet, or Aborted if the cell does not hold `seen`.
absl::StatusOr<SheetText> EditCell(std::span<const SheetText> sheets,
                                   const ListedLine& line,
                                   const CellEdit& edit);

}  // namespace wits

#endif  // WITS_SERVER_LINES_SHEET_EDIT_H_
