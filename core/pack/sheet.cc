#include "core/pack/sheet.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/base/windows_text.h"
#include "core/rules/translations.h"

namespace wits {
namespace {

using Kind = Sheet::Column::Kind;

constexpr int kMostRowsAboveHeader = 100;

Sheet::Column ColumnOf(std::string_view heading) {
  heading = TrimAllSpaces(heading);
  if (std::optional<TranslationKey> key = TranslationKeyOf(heading)) {
    std::string name = Cat(key->is_audio ? "audio:" : "text:", key->language);
    return {Kind::kTranslation, std::move(name), *std::move(key)};
  }
  std::string name = ToLower(heading);
  std::ranges::replace(name, ' ', '_');
  const auto is_among = [&](const auto& keys) {
    return std::ranges::count(keys, name) > 0;
  };
  if (name == "rule") return {Kind::kRuleName, name};
  if (is_among(kKeysOfLine) || is_among(kSharedKeys))
    return {Kind::kOfLine, name};
  if (is_among(kKeysOfRule) && name != "lines") return {Kind::kOfRule, name};
  return {Kind::kOwn, std::string(heading)};
}

bool IsHeader(std::span<const Sheet::Column> columns) {
  const auto names_lines = [](const Sheet::Column& each) {
    return each.kind != Kind::kOwn &&
           (each.name == "key" || each.name == "concept");
  };
  const auto holds_lines = [](const Sheet::Column& each) {
    return each.kind == Kind::kTranslation || each.name == "text";
  };
  return std::ranges::any_of(columns, names_lines) &&
         std::ranges::any_of(columns, holds_lines);
}

// What a spreadsheet leaves of text that it took for a formula.
bool IsFormulaError(std::string_view cell) {
  constexpr auto kErrors = std::to_array<std::string_view>(
      {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "#DIV/0!"});
  return (cell.starts_with('#') && std::ranges::count(kErrors, cell) > 0) ||
         (cell.starts_with("Err:5") &&
          cell.size() == std::string_view("Err:508").size());
}

}  // namespace

std::string_view Sheet::Row::Bytes(uint32_t column) const {
  return column < record_.cells.size() ? TrimAllSpaces(record_.cells[column])
                                       : "";
}

Word Sheet::Row::Cell(uint32_t column) const {
  return {FromWindows(Unguarded(Bytes(column)), sheet_.encoding_),
          PosOf(column)};
}

SourcePos Sheet::Row::PosOf(uint32_t column) const {
  return {sheet_.file_, record_.row,
          column == kNoIndex ? 1 : static_cast<int>(column) + 1};
}

std::optional<Sheet> Sheet::Open(std::string_view file, std::string_view text,
                                 const char* encoding,
                                 Diagnostics& diagnostics) {
  if (text.find('\0') != text.npos) {
    diagnostics.Error(
        {file}, "this file is not CSV text; save the sheet as CSV in UTF-8");
    return std::nullopt;
  }
  Sheet sheet;
  sheet.file_ = file;
  sheet.text_ = text;
  sheet.encoding_ = encoding;
  const std::optional<CsvFault> fault = sheet.FindHeader(',');
  for (const char delimiter : {';', '\t'}) sheet.FindHeader(delimiter);
  if (sheet.header_row_ != 0) {
    sheet.CheckHeader(diagnostics);
    return sheet;
  }
  diagnostics.Error(
      {file}, Cat("no row names the columns; a sheet needs 'concept' and "
                  "'text', or 'key' and a language such as 'text:fr', parted "
                  "by commas, semicolons or tabs",
                  fault ? Cat("; reading stopped at row ", fault->row,
                              ", column ", fault->column, ": ", fault->cause)
                        : ""));
  return std::nullopt;
}

// Takes it if it comes before any that was found so far.
std::optional<CsvFault> Sheet::FindHeader(char delimiter) {
  const int last =
      header_row_ == 0 ? kMostRowsAboveHeader + 1 : header_row_ - 1;
  return ReadCsv(text_, delimiter, [&](const CsvRecord& record) {
    if (record.row > last) return false;
    std::vector<Column> columns;
    for (const std::string& cell : record.cells)
      columns.push_back(ColumnOf(FromWindows(cell, encoding_)));
    if (!IsHeader(columns)) return true;
    delimiter_ = delimiter;
    header_row_ = record.row;
    header_.assign(record.cells.begin(), record.cells.end());
    columns_ = std::move(columns);
    return false;
  });
}

void Sheet::CheckHeader(Diagnostics& diagnostics) {
  NameMap<uint32_t> seen;
  for (uint32_t i = 0; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    if (column.kind == Kind::kOwn) {
      WarnIfMisspelt(i, diagnostics);
    } else if (const auto [first, added] = seen.try_emplace(column.name, i);
               !added) {
      diagnostics.Error(HeaderPos(i), Cat(Quoted(column.name),
                                          " is already the name of column ",
                                          first->second + 1));
      column.kind = Kind::kOwn;
    }
  }
  key_ = Find("key");
  concept_ = Find("concept");
}

// Any column may be the writer's own, so only slips that change much count.
void Sheet::WarnIfMisspelt(uint32_t column, Diagnostics& diagnostics) const {
  const std::string name = ToLower(columns_[column].name);
  if (name.empty() || name == "context" || name == "content") return;
  std::vector<std::string> absent = {"concept",  "when",  "seconds",
                                     "cooldown", "audio", "key"};
  std::erase_if(absent, [&](const std::string& each) {
    return Find(each) != kNoIndex || name.size() > each.size() + 1;
  });
  std::string hint = DidYouMean(name, absent);
  for (const std::string_view part : {"text", "audio"}) {
    if (!name.starts_with(part) || name.size() <= part.size() + 2) continue;
    std::string rest = name.substr(part.size() + 1);
    std::erase_if(rest, [](char c) { return c == '(' || c == ')'; });
    const std::optional<std::string> tag = LanguageTag(rest);
    if (name[part.size()] == ':') {
      hint = "; a language is written as in 'text:fr' or 'audio:pt-BR'";
    } else if (tag && tag->substr(0, tag->find('-')).size() == 2 &&
               *tag != "id" &&
               std::string_view("_-. (").find(name[part.size()]) != name.npos) {
      hint = Cat("; did you mean '", part, ":", *tag, "'?");
    }
  }
  if (hint.empty()) return;
  diagnostics.Warning(
      HeaderPos(column),
      Cat("the column ", Quoted(columns_[column].name), " is not read", hint));
}

uint32_t Sheet::Find(std::string_view name) const {
  const auto found = std::ranges::find_if(columns_, [&](const Column& each) {
    return each.kind != Kind::kOwn && each.name == name;
  });
  return found == columns_.end() ? kNoIndex : found - columns_.begin();
}

bool Sheet::IsUsable(const Row& row, Diagnostics& diagnostics) const {
  const std::span<const std::string> cells = row.record().cells;
  // Sheets that were joined repeat their header.
  if (std::ranges::equal(cells, header_)) return false;
  bool used = false;
  for (uint32_t i = 0; i < cells.size(); ++i) {
    if (!row.Has(i)) continue;
    if (i >= columns_.size()) {
      diagnostics.Error(row.PosOf(i), Cat(Quoted(row.Cell(i).text),
                                          " is past the last column that the "
                                          "header names; a cell that holds ",
                                          Quoted({&delimiter_, 1}),
                                          " goes in double quotes"));
      return false;
    }
    if (columns_[i].kind == Kind::kOwn) continue;
    used = true;
    if (IsFormulaError(cells[i])) {
      diagnostics.Warning(row.PosOf(i),
                          Cat("this cell holds ", Quoted(cells[i]),
                              ", as a spreadsheet took its text for a formula; "
                              "type it again after an apostrophe"),
                          {"formula-error"});
    }
  }
  return used;
}

void Sheet::ForEachRow(Diagnostics& diagnostics,
                       absl::FunctionRef<bool(const Row&)> use) const {
  const std::optional<CsvFault> fault =
      ReadCsv(text_, delimiter_, [&](const CsvRecord& record) {
        const Row row(*this, record);
        return record.row <= header_row_ || !IsUsable(row, diagnostics) ||
               use(row);
      });
  if (fault)
    diagnostics.Error({file_, fault->row, fault->column}, fault->cause);
}

}  // namespace wits
