#ifndef WITS_CORE_PACK_SHEET_H_
#define WITS_CORE_PACK_SHEET_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "core/base/diagnostics.h"
#include "core/pack/csv.h"
#include "core/pack/dialogue_keys.h"

namespace wits {

// A table of lines, as a spreadsheet saved it. A position in one is a row and a
// column.
class Sheet {
 public:
  struct Column {
    enum class Kind : uint8_t {
      kOwn,
      kRuleName,
      kOfRule,
      kOfLine,
      kTranslation
    };

    Kind kind = Kind::kOwn;
    std::string
        name;  // Unless it is the writer's own: as YAML spells that key.
    TranslationKey translation;  // For that kind.
  };

  class Row {
   public:
    Row(const Sheet& sheet, const CsvRecord& record)
        : sheet_(sheet), record_(record) {}

    const CsvRecord& record() const { return record_; }

    // `column` may be kNoIndex, for one that the sheet lacks.
    bool Has(uint32_t column) const { return !Bytes(column).empty(); }
    // As UTF-8, with no spaces around it and no guard.
    Word Cell(uint32_t column) const;
    SourcePos PosOf(uint32_t column) const;

    bool only_translates() const {
      return Has(sheet_.key_) && !Has(sheet_.concept_);
    }

   private:
    std::string_view Bytes(uint32_t column) const;

    const Sheet& sheet_;
    const CsvRecord& record_;
  };

  // Finds the delimiter and the header, or reports why not. `text` is plain, as
  // saved_text.h describes; `encoding` is as for FromWindows. All three texts
  // must outlive the sheet.
  static std::optional<Sheet> Open(std::string_view file, std::string_view text,
                                   const char* encoding,
                                   Diagnostics& diagnostics);

  // Those below the header that have anything but the writer's own cells, until
  // `use` returns false.
  void ForEachRow(Diagnostics& diagnostics,
                  absl::FunctionRef<bool(const Row&)> use) const;

  std::span<const Column> columns() const { return columns_; }
  // kNoIndex if there is no such column.
  uint32_t Find(std::string_view name) const;
  char delimiter() const { return delimiter_; }
  int header_row() const { return header_row_; }
  SourcePos HeaderPos(uint32_t column) const {
    return {file_, header_row_, static_cast<int>(column) + 1};
  }

 private:
  Sheet() = default;

  std::optional<CsvFault> FindHeader(char delimiter);
  void CheckHeader(Diagnostics& diagnostics);
  void WarnIfMisspelt(uint32_t column, Diagnostics& diagnostics) const;
  bool IsUsable(const Row& row, Diagnostics& diagnostics) const;

  std::string_view file_;
  std::string_view text_;
  const char* encoding_ = nullptr;
  char delimiter_ = ',';
  int header_row_ = 0;  // Zero until it is found.
  std::vector<std::string> header_;
  std::vector<Column> columns_;
  uint32_t key_ = kNoIndex;
  uint32_t concept_ = kNoIndex;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_SHEET_H_
