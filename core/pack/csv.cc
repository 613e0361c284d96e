#include "core/pack/csv.h"

#include <csv.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMostColumns = 16'384;

// Collects the cells of one row from libcsv.
class RowParser {
 public:
  explicit RowParser(char delimiter) {
    constexpr size_t kGrowth = 64 << 10;
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, kGrowth);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  // These return false where a quoted cell does not end as it should.
  bool Feed(std::string_view bytes) {
    while (true) {
      bytes.remove_prefix(Parse(bytes));
      if (bytes.empty()) return true;
      if (parser_.quoted != 0) return false;
      // A quote within a bare cell, as typed or as Google Sheets leaves it.
      csv_set_opts(&parser_, CSV_REPALL_NL);
      Parse(bytes.substr(0, 1));
      bytes.remove_prefix(1);
      csv_set_opts(&parser_, kStrict);
    }
  }
  bool Finish() { return csv_fini(&parser_, OnCell, OnRowEnd, this) == 0; }

  const std::vector<std::string>& cells() const { return cells_; }
  bool has_row() const { return has_row_; }
  void NextRow() {
    cells_.clear();
    has_row_ = false;
  }

 private:
  static constexpr unsigned char kStrict =
      CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

  size_t Parse(std::string_view bytes) {
    return csv_parse(&parser_, bytes.data(), bytes.size(), OnCell, OnRowEnd,
                     this);
  }
  static void OnCell(void* bytes, size_t size, void* self) {
    auto& cells = static_cast<RowParser*>(self)->cells_;
    if (cells.size() > kMostColumns) return;
    cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
  }
  static void OnRowEnd(int /*terminator*/, void* self) {
    static_cast<RowParser*>(self)->has_row_ = true;
  }

  csv_parser parser_{};
  std::vector<std::string> cells_;
  bool has_row_ = false;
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
  RowParser parser(delimiter);
  int row = 1;
  const char* start = text.data();
  const auto fault = [&](std::string cause) {
    return CsvFault{row, static_cast<int>(parser.cells().size()) + 1,
                    std::move(cause)};
  };
  for (bool at_end = false; !at_end;) {
    at_end = text.empty();
    const std::string_view line =
        text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    text.remove_prefix(line.size());
    if (!(at_end ? parser.Finish() : parser.Feed(line))) {
      return fault(
          "this cell starts with a quote, so it must end with one, and any "
          "quote inside it must be doubled");
    }
    if (parser.cells().size() > kMostColumns) {
      return fault(Cat("a sheet may have ", kMostColumns, " columns"));
    }
    if (!parser.has_row()) continue;
    if (!use({row++, parser.cells(), {start, text.data()}})) break;
    start = text.data();
    parser.NextRow();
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
      continue;
    }
    const size_t start = row.size();
    row.resize(start + csv_write(nullptr, 0, cell.data(), cell.size()));
    csv_write(row.data() + start, row.size() - start, cell.data(), cell.size());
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
