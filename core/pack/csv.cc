#include "core/pack/csv.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMostColumns = 16'384;

// Takes cells off the front of a text, without the spaces around them.
class CellReader {
 public:
  CellReader(std::string_view text, char delimiter)
      : rest_(text),
        ends_{delimiter, '\n'},
        spaces_(delimiter == '\t' ? " " : " \t") {}

  std::string_view rest() const { return rest_; }

  bool Take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void SkipSpaces() { TakeUpTo(rest_.find_first_not_of(spaces_)); }

  // Gives nothing if a quoted cell does not end as it should. A quote within a
  // bare cell is text, as typed or as Google Sheets leaves it.
  std::optional<std::string> TakeCell() {
    SkipSpaces();
    if (!Take('"')) {
      const std::string_view bare = TakeUpTo(rest_.find_first_of(ends_));
      return std::string(bare.substr(0, bare.find_last_not_of(spaces_) + 1));
    }
    std::string cell;
    while (true) {
      cell += TakeUpTo(rest_.find('"'));
      if (!Take('"')) return std::nullopt;
      if (!Take('"')) break;
      cell += '"';
    }
    SkipSpaces();
    if (!TakeUpTo(rest_.find_first_of(ends_)).empty()) return std::nullopt;
    return cell;
  }

 private:
  std::string_view TakeUpTo(size_t end) {
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  const std::string ends_;
  const std::string_view spaces_;
};

bool LooksLikeNumber(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr size_t kKeptDigits = 9;
  if (text.find_first_not_of(kDigits) == text.npos) {
    return text.size() > kKeptDigits || (text.size() > 1 && text[0] == '0');
  }
  return text.find_first_not_of("0123456789.,:/-%$eE") == text.npos &&
         text.find_first_of(kDigits) < 2 && text.find("..") == text.npos &&
         (text.ends_with('%') || kDigits.find(text.back()) != text.npos);
}

// Apostrophes are looked past, so that text which has its own comes back too.
bool NeedsGuard(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of('\''), cell.size()));
  if (cell.empty()) return false;
  return std::string_view("=+-@\t\r").find(cell[0]) != cell.npos ||
         LooksLikeNumber(cell) || EqualsIgnoringCase(cell, "true") ||
         EqualsIgnoringCase(cell, "false");
}

}  // namespace

std::optional<CsvFault> ReadCsv(std::string_view text, char delimiter,
                                absl::FunctionRef<bool(const CsvRecord&)> use) {
  CellReader reader(text, delimiter);
  std::vector<std::string> cells;
  for (int row = 1;; ++row) {
    const auto fault = [&](std::string cause) {
      return CsvFault{row, static_cast<int>(cells.size()) + 1,
                      std::move(cause)};
    };
    const char* const start = reader.rest().data();
    cells.clear();
    reader.SkipSpaces();
    if (reader.rest().empty()) break;
    for (bool more = !reader.rest().starts_with('\n'); more;
         more = reader.Take(delimiter)) {
      if (cells.size() == kMostColumns)
        return fault(Cat("a sheet may have ", kMostColumns, " columns"));
      std::optional<std::string> cell = reader.TakeCell();
      if (!cell) {
        return fault(
            "this cell starts with a quote, so it must end with one, and any "
            "quote inside it must be doubled");
      }
      cells.push_back(*std::move(cell));
    }
    reader.Take('\n');
    if (!use({row, cells, {start, reader.rest().data()}})) break;
  }
  return std::nullopt;
}

std::string CsvRow(std::span<const std::string> cells, char delimiter) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += delimiter;
    // A spreadsheet may split at any of the delimiters.
    if (cell.find_first_of(",;\t\"\r\n") == cell.npos && Trim(cell) == cell) {
      row += cell;
    } else {
      row += Cat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
    }
  }
  return row;
}

std::string Guarded(std::string_view cell) {
  return Cat(NeedsGuard(cell) ? "'" : "", cell);
}

std::string_view Unguarded(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && NeedsGuard(cell) ? 1 : 0);
}

}  // namespace wits
