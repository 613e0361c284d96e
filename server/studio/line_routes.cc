#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "server/lines/listing.h"
#include "server/lines/sheet_edit.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kPage = 50;
constexpr size_t kMostWords = 16;

enum Filter : size_t { kAll, kUntranslated, kOutdated };
constexpr auto kFilterNames =
    std::to_array<std::string_view>({"all", "untranslated", "outdated"});

// Whether the line has every one of `words`, in any of its texts.
bool Mentions(const ListedLine& line, const Translations& translations,
              const std::vector<std::string>& words) {
  if (words.empty()) return true;
  const EntrySpec& entry = *line.entry;
  std::string all = Cat(entry.key.text, " ", entry.text.text, " ", entry.note,
                        " ", line.rule != nullptr ? line.rule->name.text : "");
  for (uint32_t language = 0; language < translations.tags().size();
       ++language) {
    if (const Translation* found = translations.Find(language, line.number))
      all += " " + found->text;
  }
  all = ToLower(all);
  return std::ranges::all_of(words, [&](const std::string& word) {
    return all.find(word) != std::string::npos;
  });
}

absl::StatusOr<ListedLine> LineOf(const WrittenPack& written,
                                  const std::string& key) {
  for (const ListedLine& line : written.lines) {
    if (line.entry->key.text == key) return line;
  }
  return absl::NotFoundError("the pack no longer has that line");
}

Json TranslationsJson(const Translations& translations, uint32_t line) {
  Json list = Json::array();
  for (uint32_t language = 0; language < translations.tags().size();
       ++language) {
    const Translation* found = translations.Find(language, line);
    const auto& outdated = translations.language(language).outdated;
    const auto old = outdated.find(line);
    list.push_back({{"language", translations.tags()[language]},
                    {"text", found != nullptr ? found->text : ""},
                    {"audio", found != nullptr ? found->audio : ""},
                    {"madeFrom", old != outdated.end() ? old->second : ""}});
  }
  return list;
}

}  // namespace

Answer LinesRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const Translations& translations =
      (*written)->pack->responses().translations();
  const std::vector<uint32_t> languages =
      translations.Fallbacks(call.args.Text("language"));
  std::vector<std::string> words =
      absl::StrSplit(ToLower(call.args.Text("search")), ' ', absl::SkipEmpty());
  words.resize(std::min(words.size(), kMostWords));
  const size_t filter = call.args.Choice("filter", kFilterNames);
  const size_t from = call.args.Count("from", UINT32_MAX);

  Json lines = Json::array();
  std::array<size_t, kFilterNames.size()> counts{};
  for (const ListedLine& line : (*written)->lines) {
    if (!Mentions(line, translations, words)) continue;
    const EntrySpec& entry = *line.entry;
    const std::string_view translated =
        translations.First(languages, line.number, &Translation::text);
    const std::array<bool, kFilterNames.size()> fits = {
        true, !languages.empty() && translated.empty() && entry.is_read(),
        !languages.empty() &&
            translations.language(languages[0]).outdated.contains(line.number)};
    if (fits[filter] && counts[filter] >= from && lines.size() < kPage) {
      lines.push_back({{"key", entry.key.text},
                       {"text", entry.text.text},
                       {"note", entry.note},
                       {"translation", translated},
                       {"untranslated", fits[kUntranslated]},
                       {"outdated", fits[kOutdated]}});
    }
    for (size_t i = 0; i < fits.size(); ++i) counts[i] += fits[i] ? 1 : 0;
  }
  return Json{{"lines", std::move(lines)},
              {"languages", translations.tags().names()},
              {"page", kPage},
              {"counts",
               {{"all", counts[kAll]},
                {"untranslated", counts[kUntranslated]},
                {"outdated", counts[kOutdated]}}}};
}

Answer LineRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const absl::StatusOr<ListedLine> line =
      LineOf(**written, call.args.Text("key"));
  if (!line.ok()) return line.status();
  const Pack& pack = *(*written)->pack;
  const PackSpecs& specs = (*written)->specs;
  const auto& [number, entry, rule] = *line;
  const Delivery& delivery = specs.responses.deliveries[entry->delivery];
  return Json{
      {"key", entry->key.text},
      {"text", entry->text.text},
      {"note", entry->note},
      {"type", NameOf(entry->type)},
      {"audio", delivery.audio},
      {"seconds", delivery.seconds ? Json(*delivery.seconds) : Json()},
      {"rule", rule != nullptr ? rule->name.text : ""},
      {"concept", rule != nullptr ? ConceptOf(*rule, specs.responses) : ""},
      {"when", rule != nullptr ? ConditionsOf(*rule, pack, specs) : ""},
      {"place", PlaceJson(entry->text.pos)},
      {"inSheet",
       std::ranges::count(specs.responses.sheets, entry->text.pos.file) > 0},
      {"translations",
       TranslationsJson(pack.responses().translations(), number)}};
}

Answer CellRoute(const Call& call) {
  const auto written = call.workspace.Written(call.pack);
  if (!written.ok()) return written.status();
  const absl::StatusOr<ListedLine> line =
      LineOf(**written, call.args.Text("key"));
  if (!line.ok()) return line.status();
  const CellEdit edit{call.args.Text("column"), call.args.Text("seen"),
                      call.args.Text("value")};
  if (!call.args.status().ok()) return call.args.status();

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
  return Json{{"file", drafts[0].path},
              {"key", key},
              {"warnings", DiagnosticsJson(std::move(warnings))}};
}

}  // namespace wits::studio
