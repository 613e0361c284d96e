#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "server/lines/listing.h"
#include "server/lines/sheet_edit.h"
#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"
#include "server/studio/text_search.h"

namespace wits::studio {
namespace {

constexpr size_t kPage = 50;

enum Filter : size_t { kAll, kUntranslated, kOutdated };
constexpr auto kFilterNames =
    std::to_array<std::string_view>({"all", "untranslated", "outdated"});
WITS_JSON_ENUM(Filter, LineFilter, kFilterNames)

// Whether the line has every word, in any of its texts.
bool Mentions(const ListedLine& line, const Translations& translations,
              TextSearch& search) {
  if (search.empty()) return true;
  const EntrySpec& entry = *line.entry;
  TextSearch::Found found = search.In(entry.key.text) |
                            search.In(entry.text.text) | search.In(entry.note);
  if (line.rule != nullptr) found |= search.In(line.rule->name.text);
  for (uint32_t language = 0; language < translations.tags().size();
       ++language) {
    if (const Translation* each = translations.Find(language, line.number))
      found |= search.In(each->text);
  }
  return search.HasAllWords(found);
}

absl::StatusOr<ListedLine> LineOf(const WrittenPack& written,
                                  const std::string& key) {
  for (const ListedLine& line : written.lines) {
    if (line.entry->key.text == key) return line;
  }
  return absl::NotFoundError("the pack no longer has that line");
}

struct LinesRequest {
  std::string search;
  std::string language;
  Filter filter = kAll;
  Count from;

  WITS_JSON(LinesRequest, search, language, filter, from)
};

struct LinesAnswer {
  struct Row {
    std::string key;
    std::string text;
    std::string note;
    std::string translation;
    bool untranslated = false;
    bool outdated = false;

    WITS_JSON(ListedLine, key, text, note, translation, untranslated, outdated)
  };
  struct Counts {
    Count all, untranslated, outdated;

    WITS_JSON(LineCounts, all, untranslated, outdated)
  };

  std::vector<Row> lines;
  std::vector<std::string> languages;
  Count page = kPage;
  Counts counts;

  WITS_JSON(LinesAnswer, lines, languages, page, counts)
};

absl::StatusOr<LinesAnswer> LinesRoute(const Call& call,
                                       const LinesRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const Translations& translations =
      (*written)->pack->responses().translations();
  const std::vector<uint32_t> languages =
      translations.Fallbacks(request.language);
  TextSearch search(request.search);

  const auto tags = translations.tags().names();
  LinesAnswer answer{.languages = {tags.begin(), tags.end()}};
  std::array<size_t, kFilterNames.size()> counts{};
  for (const ListedLine& line : (*written)->lines) {
    if (!Mentions(line, translations, search)) continue;
    const EntrySpec& entry = *line.entry;
    const std::string_view translated =
        translations.First(languages, line.number, &Translation::text);
    const std::array<bool, kFilterNames.size()> fits = {
        true, !languages.empty() && translated.empty() && entry.is_read(),
        !languages.empty() &&
            translations.language(languages[0]).outdated.contains(line.number)};
    if (fits[request.filter] && counts[request.filter] >= request.from &&
        answer.lines.size() < kPage) {
      answer.lines.push_back({.key = entry.key.text,
                              .text = entry.text.text,
                              .note = entry.note,
                              .translation = std::string(translated),
                              .untranslated = fits[kUntranslated],
                              .outdated = fits[kOutdated]});
    }
    for (size_t i = 0; i < fits.size(); ++i) counts[i] += fits[i] ? 1 : 0;
  }
  answer.counts = {counts[kAll], counts[kUntranslated], counts[kOutdated]};
  return answer;
}

struct LineTranslation {
  std::string language;
  std::string text;
  std::string audio;
  std::string made_from;  // The original's old text, if that has changed.

  WITS_JSON(Translation, language, text, audio, Keyed("madeFrom", made_from))
};

std::vector<LineTranslation> TranslationsOf(const Translations& translations,
                                            uint32_t line) {
  std::vector<LineTranslation> list;
  for (uint32_t language = 0; language < translations.tags().size();
       ++language) {
    const Translation* found = translations.Find(language, line);
    const auto& outdated = translations.language(language).outdated;
    const auto old = outdated.find(line);
    list.push_back({.language = translations.tags()[language],
                    .text = found != nullptr ? found->text : "",
                    .audio = found != nullptr ? found->audio : "",
                    .made_from = old != outdated.end() ? old->second : ""});
  }
  return list;
}

struct LineRequest {
  std::string key;

  WITS_JSON(LineRequest, key)
};

struct WrittenLine {
  std::string key;
  std::string text;
  std::string note;
  std::string type;
  std::string audio;
  std::optional<Seconds> seconds;
  std::string rule;
  std::string topic;
  std::string when;
  Place place;
  bool in_sheet = false;
  std::vector<LineTranslation> translations;  // One for each language.

  WITS_JSON(WrittenLine, key, text, note, type, audio, seconds, rule,
            Keyed("concept", topic), when, place, Keyed("inSheet", in_sheet),
            translations)
};

absl::StatusOr<WrittenLine> LineRoute(const Call& call,
                                      const LineRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const absl::StatusOr<ListedLine> line = LineOf(**written, request.key);
  if (!line.ok()) return line.status();
  const Pack& pack = *(*written)->pack;
  const PackSpecs& specs = (*written)->specs;
  const auto& [number, entry, rule] = *line;
  const Delivery& delivery = specs.responses.deliveries[entry->delivery];
  return WrittenLine{
      .key = entry->key.text,
      .text = entry->text.text,
      .note = entry->note,
      .type = std::string(NameOf(entry->type)),
      .audio = delivery.audio,
      .seconds = delivery.seconds,
      .rule = rule != nullptr ? rule->name.text : "",
      .topic = rule != nullptr ? ConceptOf(*rule, specs.responses) : "",
      .when = rule != nullptr ? ConditionsOf(*rule, pack, specs) : "",
      .place = PlaceOf(entry->text.pos, pack.revision()),
      .in_sheet =
          std::ranges::count(specs.responses.sheets, entry->text.pos.file) > 0,
      .translations = TranslationsOf(pack.responses().translations(), number)};
}

struct CellRequest {
  std::string key;
  CellEdit edit;

  WITS_JSON(CellRequest, key, edit.column, edit.seen, edit.value)
};

struct CellAnswer {
  std::string file;
  std::string key;  // The line's, from now on.
  std::vector<Diagnostic> warnings;
  std::string revision;

  WITS_JSON(CellAnswer, file, key, warnings, revision)
};

// Saves one cell of a sheet.
absl::StatusOr<CellAnswer> CellRoute(const Call& call,
                                     const CellRequest& request) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const absl::StatusOr<ListedLine> line = LineOf(**written, request.key);
  if (!line.ok()) return line.status();
  const CellEdit& edit = request.edit;

  std::vector<SheetText> sheets;
  std::map<std::string, std::string> versions;
  for (const std::string& path : (*written)->specs.responses.sheets) {
    absl::StatusOr<Draft> opened = call.workspace.Open(call.pack, path);
    if (!opened.ok()) return opened.status();
    sheets.push_back({path, std::move(opened->text)});
    versions[path] = opened->version;
  }
  absl::StatusOr<SheetText> changed = EditCell(sheets, *line, edit);
  if (!changed.ok()) return changed.status();
  std::array drafts = {
      Draft{changed->path, std::move(changed->text), versions[changed->path]}};
  PackSpecs specs;
  const absl::StatusOr<Trial> trial =
      call.workspace.Try(call.pack, drafts, &specs);
  if (!trial.ok()) return trial.status();
  if (trial->loaded.pack == nullptr)
    return FirstError(trial->loaded.diagnostics, "nothing was saved: ");
  if (auto status = call.workspace.Save(call.pack, drafts); !status.ok())
    return status;
  call.host.packs().ReloadNow();

  // A default key changes with its text.
  const SourcePos pos = line->entry->text.pos;
  std::string key = line->entry->key.text;
  for (const ListedLine& each : ListLines(specs.responses)) {
    const SourcePos other = each.entry->text.pos;
    if (edit.column == "text" && other.file == pos.file &&
        other.line == pos.line && other.column == pos.column)
      key = each.entry->key.text;
  }
  std::vector<Diagnostic> warnings;
  std::ranges::copy_if(
      trial->loaded.diagnostics.all(), std::back_inserter(warnings),
      [&](const Diagnostic& each) {
        return each.topic.name == key ||
               each.topic.name == line->entry->key.text ||
               (each.file == pos.file && each.line == pos.line);
      });
  return CellAnswer{drafts[0].path, key, Shown(std::move(warnings)),
                    trial->loaded.pack->revision()};
}

}  // namespace

Routes LineRoutes() {
  return {
      {"lines", LinesRoute},
      {"line", LineRoute},
      {"cell", CellRoute},
  };
}

}  // namespace wits::studio
