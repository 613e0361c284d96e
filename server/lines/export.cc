#include "server/lines/export.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"
#include "core/pack/csv.h"
#include "core/pack/sheet.h"
#include "server/lines/listing.h"

namespace wits {
namespace {

// None is a key of a rule or a line.
constexpr auto kContextColumns = std::to_array<std::string_view>(
    {"line_note", "for_concept", "in_rule", "said_when", "line_type",
     "line_audio", "line_seconds", "written_at", "translated_from"});

void AddRow(std::vector<std::string> cells, std::string& sheet) {
  for (std::string& cell : cells) cell = Guarded(cell);
  sheet.append(CsvRow(cells, ',')).append("\r\n");
}

}  // namespace

std::string ExportLines(const Pack& pack, const PackSpecs& specs,
                        std::span<const std::string> languages) {
  const ResponseSpec& spec = specs.responses;
  const Translations& translations = pack.responses().translations();
  std::vector<std::string> header = {"key", "text"};
  for (const std::string& tag : languages)
    header.insert(header.end(), {"text:" + tag, "audio:" + tag});
  header.insert(header.end(), kContextColumns.begin(), kContextColumns.end());
  std::string sheet(kByteOrderMark);
  AddRow(std::move(header), sheet);

  for (const auto& [number, entry, rule] : ListLines(spec)) {
    std::vector<std::string> cells = {entry->key.text, entry->text.text};
    std::string translated_from;
    for (const std::string& tag : languages) {
      const uint32_t language = translations.tags().Find(tag);
      const Translation* found =
          language == kNoIndex ? nullptr : translations.Find(language, number);
      cells.insert(cells.end(), {found != nullptr ? found->text : "",
                                 found != nullptr ? found->audio : ""});
      if (found == nullptr) continue;
      const auto& outdated = translations.language(language).outdated;
      if (const auto old = outdated.find(number); old != outdated.end())
        translated_from = old->second;
    }
    const Delivery& delivery = spec.deliveries[entry->delivery];
    cells.insert(cells.end(),
                 {entry->note, rule != nullptr ? ConceptOf(*rule, spec) : "",
                  rule != nullptr ? rule->name.text : "",
                  rule != nullptr ? ConditionsOf(*rule, pack, specs) : "",
                  std::string(NameOf(entry->type)), delivery.audio,
                  delivery.seconds ? Cat(*delivery.seconds, "s") : "",
                  Describe(entry->text.pos), translated_from});
    AddRow(std::move(cells), sheet);
  }
  return sheet;
}

bool HoldsMoreThanExport(const Pack& pack, const PackSpecs& specs,
                         const std::string& path,
                         std::span<const std::string> languages) {
  const auto file = pack.files().find(path);
  if (file == pack.files().end()) return false;
  if (std::ranges::count(specs.responses.sheets, path) == 0) return true;
  Diagnostics ignored;
  const std::optional<Sheet> sheet =
      Sheet::Open(path, file->second, kDefaultEncoding, ignored);
  return !sheet ||
         std::ranges::any_of(
             sheet->columns(), [&](const Sheet::Column& column) {
               if (column.kind == Sheet::Column::Kind::kTranslation) {
                 return std::ranges::count(languages,
                                           column.translation.language) == 0;
               }
               return !column.name.empty() && column.name != "key" &&
                      column.name != "text" &&
                      std::ranges::count(kContextColumns, column.name) == 0;
             });
}

}  // namespace wits
