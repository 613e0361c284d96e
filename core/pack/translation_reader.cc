#include "core/pack/translation_reader.h"

#include <array>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/pack/nearest_line.h"
#include "core/rules/braces.h"

namespace wits {
namespace {

using Kind = Sheet::Column::Kind;

std::set<std::string> BracesIn(std::string_view text) {
  std::set<std::string> braces;
  while (!text.empty()) {
    const TextPiece piece = TakePiece(text);
    if (piece.in_braces)
      braces.insert(Cat("{", ToLower(Trim(piece.text)), "}"));
  }
  return braces;
}

std::string Listed(const std::set<std::string>& braces) {
  return braces.empty() ? "none" : Quoted(absl::StrJoin(braces, " "));
}

// Whether a cell holds that text, as far as a sheet can.
bool Holds(std::string_view cell, std::string_view text) {
  if (cell == text) return true;
  const std::string plain = absl::StrReplaceAll(ToAbsl(TrimAllSpaces(text)),
                                                {{"\r\n", "\n"}, {"\r", "\n"}});
  return Composed(TrimAllSpaces(cell)) == Composed(plain);
}

class TranslationReader {
 public:
  TranslationReader(const KeyedLines& lines, PlaceholderFinder& placeholders,
                    DialogueDraft& draft)
      : lines_(lines),
        placeholders_(placeholders),
        diagnostics_(draft.reader.diagnostics()),
        nearest_(lines) {
    for (const GroupSpec& group : draft.spec.groups) {
      first_lines_.push_back(static_cast<uint32_t>(from_script_.size()));
      from_script_.resize(from_script_.size() + group.entries.size(),
                          group.from_script);
    }
    for (uint32_t line = 0; line < from_script_.size(); ++line) {
      if (!from_script_[line])
        by_place_[PlaceOf(lines.entries[line]->text.pos)] = line;
    }
  }

  void Read(DialogueDraft::OwnTranslation& own) {
    const uint32_t language = LanguageOf(own.key, own.value.pos);
    Add(first_lines_[own.group] + own.entry, language, own.key,
        std::move(own.value));
  }

  void Read(const Sheet& sheet) {
    std::vector<std::pair<uint32_t, uint32_t>> languages;  // Column, language.
    for (uint32_t i = 0; i < sheet.columns().size(); ++i) {
      if (sheet.columns()[i].kind != Kind::kTranslation) continue;
      languages.emplace_back(
          i, LanguageOf(sheet.columns()[i].translation, sheet.HeaderPos(i)));
    }
    const uint32_t key = sheet.Find("key");
    const uint32_t text = sheet.Find("text");
    Diagnostics already_reported;
    sheet.ForEachRow(already_reported, [&](const Sheet::Row& row) {
      uint32_t line = kNoIndex;
      std::string outdated;
      if (row.only_translates()) {
        line = Translated(sheet, row, row.Cell(key), row.Cell(text), outdated);
      } else if (const auto found = by_place_.find(PlaceOf(row.PosOf(text)));
                 found != by_place_.end()) {
        line = found->second;
      }
      for (const auto& [column, language] : languages) {
        if (line == kNoIndex || language == kNoIndex || !row.Has(column))
          continue;
        Add(line, language, sheet.columns()[column].translation,
            row.Cell(column));
        auto& originals = out_->language(language).outdated;
        if (outdated.empty()) {
          originals.erase(line);
        } else {
          originals[line] = outdated;
        }
      }
      return true;
    });
  }

  std::shared_ptr<const Translations> Finish() && { return std::move(out_); }

 private:
  using Place = std::tuple<const void*, int, int>;

  static Place PlaceOf(SourcePos pos) {
    return {pos.file.data(), pos.line, pos.column};
  }

  uint32_t LanguageOf(const TranslationKey& key, SourcePos pos) {
    const uint32_t language = out_->AddLanguage(key.language);
    if (language == kNoIndex) {
      diagnostics_.Error(pos, Cat("a pack may have ",
                                  Translations::kMostLanguages, " languages"));
    } else if (!key.is_audio) {
      out_->language(language).has_text = true;
    }
    return language;
  }

  // The line that a row only translates, or kNoIndex.
  uint32_t Translated(const Sheet& sheet, const Sheet::Row& row,
                      const Word& key, const Word& text,
                      std::string& outdated) {
    bool says_more = false;  // Than a heading among the rows would.
    for (uint32_t i = 0; i < sheet.columns().size(); ++i) {
      const Sheet::Column& column = sheet.columns()[i];
      if (column.kind == Kind::kOwn || !row.Has(i) || column.name == "key")
        continue;
      says_more = true;
      if (column.kind == Kind::kTranslation || column.name == "text" ||
          column.name == "note" || column.name == "rule") {
        continue;
      }
      diagnostics_.Warning(
          row.PosOf(i),
          Cat("this row has no 'concept', so it only translates, and its ",
              Quoted(column.name), " is not read"),
          {"unread-cell", column.name});
    }
    const auto found = lines_.by_key.find(key.text);
    if (found == lines_.by_key.end()) {
      if (says_more) WarnOfLostKey(key, text);
      return kNoIndex;
    }
    const std::string& original = lines_.entries[found->second]->text.text;
    if (text && !Holds(text.text, original)) {
      outdated = text.text;
      diagnostics_.Warning(
          text.pos,
          Cat("the text of ", Quoted(key.text), " is no longer ",
              Quoted(text.text), " but ", Quoted(original),
              "; check its translation, and copy the new text here"),
          {"outdated-translation", key.text});
    }
    return found->second;
  }

  void WarnOfLostKey(const Word& key, const Word& text) {
    const EntrySpec* nearest = nearest_.To(key.text, text.text);
    diagnostics_.Warning(
        key.pos,
        Cat("no line has the key ", Quoted(key.text),
            ", and a row without a 'concept' only translates",
            nearest == nullptr
                ? ""
                : Cat("; the nearest is ", Quoted(nearest->key.text), ", ",
                      Quoted(nearest->text.text))),
        {"lost-key", key.text, nearest != nullptr});
  }

  void Add(uint32_t line, uint32_t language, const TranslationKey& key,
           Word value) {
    if (language == kNoIndex) return;
    EntrySpec& entry = *lines_.entries[line];
    const uint32_t number = out_->Add(language, line);
    if (number == places_.size()) places_.emplace_back();
    std::string& kept =
        key.is_audio ? (*out_)[number].audio : (*out_)[number].text;
    SourcePos& place = places_[number][key.is_audio ? 1 : 0];
    const auto subject = [&] {
      return Cat("the ", key.language,
                 key.is_audio ? " audio of " : " text of ",
                 Quoted(entry.key.text));
    };
    if (!kept.empty() && place.file == value.pos.file) {
      diagnostics_.Error(
          value.pos, Cat(subject(), " is already given at ", Describe(place)));
    } else if (!kept.empty() && kept != value.text) {
      diagnostics_.Warning(
          value.pos, Cat(subject(), " replaces the one at ", Describe(place)),
          {"replaced-translation", entry.key.text});
    }
    if (!key.is_audio) {
      const std::set<std::string> braces = BracesIn(value.text);
      if (const auto original = BracesIn(entry.text.text); braces != original) {
        diagnostics_.Warning(
            value.pos,
            Cat(subject(), " has other braces than the original: ",
                Listed(braces), " for ", Listed(original)),
            {"other-braces", entry.key.text});
      }
      if (!braces.empty() && !from_script_[line])
        placeholders_.AddTranslation(value, entry);
    }
    place = value.pos;
    kept = std::move(value.text);
  }

  const KeyedLines& lines_;
  PlaceholderFinder& placeholders_;
  Diagnostics& diagnostics_;
  NearestLine nearest_;
  std::shared_ptr<Translations> out_ = std::make_shared<Translations>();
  std::vector<uint32_t> first_lines_;  // By group.
  std::vector<bool> from_script_;      // By line.
  absl::flat_hash_map<Place, uint32_t>
      by_place_;  // Lines, by where their text is.
  std::deque<std::array<SourcePos, 2>>
      places_;  // Of each translation's text and audio.
};

}  // namespace

void ReadTranslations(std::span<const Sheet> sheets, const KeyedLines& lines,
                      PlaceholderFinder& placeholders, DialogueDraft& draft) {
  if (sheets.empty() && draft.translations.empty()) return;
  TranslationReader reader(lines, placeholders, draft);
  for (DialogueDraft::OwnTranslation& own : draft.translations)
    reader.Read(own);
  for (const Sheet& sheet : sheets) reader.Read(sheet);
  draft.spec.translations = std::move(reader).Finish();
}

}  // namespace wits
