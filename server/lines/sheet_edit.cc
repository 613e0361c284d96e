#include "server/lines/sheet_edit.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/pack/csv.h"
#include "core/pack/sheet.h"

namespace wits {
namespace {

// A row that an edit could go to, with the edit made.
struct Candidate {
  // A later sheet's value replaces an earlier one, so of two alike the later
  // wins.
  enum Fit : uint8_t { kNewRow, kEmptyCell, kFilledCell };

  Fit fit = kNewRow;
  const SheetText* file = nullptr;
  std::string_view old_row;  // Within the file's text.
  std::string new_row;
  std::string held;
};

bool HasOneLanguage(const Sheet& sheet) {
  return std::ranges::count_if(sheet.columns(), [](const Sheet::Column& each) {
           return each.kind == Sheet::Column::Kind::kTranslation &&
                  !each.translation.is_audio;
         }) == 1;
}

std::optional<Candidate> CandidateIn(const SheetText& file,
                                     const EntrySpec& entry,
                                     const CellEdit& edit) {
  Diagnostics ignored;
  const std::optional<Sheet> sheet =
      Sheet::Open(file.path, file.text, kDefaultEncoding, ignored);
  const uint32_t column = sheet ? sheet->Find(edit.column) : kNoIndex;
  if (column == kNoIndex) return std::nullopt;
  const bool translates =
      sheet->columns()[column].kind == Sheet::Column::Kind::kTranslation;
  const uint32_t key = sheet->Find("key");
  const uint32_t text = sheet->Find("text");
  const auto edited = [&](std::span<const std::string> old, bool is_new,
                          bool is_own) {
    std::vector<std::string> cells(old.begin(), old.end());
    cells.resize(std::max(cells.size(), sheet->columns().size()));
    if (is_new) cells[key] = Guarded(entry.key.text);
    // The translation is now one of the present text.
    if (!is_own && text != kNoIndex && (is_new || HasOneLanguage(*sheet)))
      cells[text] = Guarded(entry.text.text);
    const bool is_words = translates || column == text || edit.column == "note";
    cells[column] = is_words ? Guarded(edit.value) : edit.value;
    return CsvRow(cells, sheet->delimiter()) + "\n";
  };

  std::optional<Candidate> best;
  if (translates && key != kNoIndex) {
    best = {
        Candidate::kNewRow, &file,
        std::string_view(file.text).substr(file.text.size()),
        Cat(file.text.ends_with('\n') ? "" : "\n", edited({}, true, false))};
  }
  sheet->ForEachRow(ignored, [&](const Sheet::Row& row) {
    const SourcePos pos = row.PosOf(text);
    const bool is_own = pos.file == entry.text.pos.file &&
                        pos.line == entry.text.pos.line &&
                        pos.column == entry.text.pos.column &&
                        Composed(row.Cell(text).text) == entry.text.text;
    if (!is_own && !(translates && row.only_translates() &&
                     EqualsIgnoringCase(row.Cell(key).text, entry.key.text))) {
      return true;
    }
    const Candidate::Fit fit =
        row.Has(column) ? Candidate::kFilledCell : Candidate::kEmptyCell;
    if (!best || fit >= best->fit) {
      best = {fit, &file, row.record().written,
              edited(row.record().cells, false, is_own), row.Cell(column).text};
    }
    return true;
  });
  return best;
}

}  // namespace

absl::StatusOr<SheetText> EditCell(std::span<const SheetText> sheets,
                                   const ListedLine& line,
                                   const CellEdit& edit) {
  std::optional<Candidate> best;
  for (const SheetText& sheet : sheets) {
    std::optional<Candidate> found = CandidateIn(sheet, *line.entry, edit);
    if (found && (!best || found->fit >= best->fit)) best = std::move(found);
  }
  if (!best) {
    return absl::FailedPreconditionError(
        Cat("no sheet has a cell for the ", Quoted(edit.column),
            " of this line; edit it under Files"));
  }
  // A row of its own may also replace a translation that is written in YAML.
  if (best->fit == Candidate::kFilledCell &&
      Composed(best->held) != Composed(edit.seen)) {
    return absl::AbortedError(Cat("someone has changed that cell to ",
                                  Quoted(best->held), "; nothing was saved"));
  }
  SheetText changed = *best->file;
  changed.text.replace(best->old_row.data() - best->file->text.data(),
                       best->old_row.size(), best->new_row);
  return changed;
}

}  // namespace wits
