#include "core/pack/dialogue_reader.h"

#include <optional>
#include <set>
#include <utility>

#include "core/base/text.h"
#include "core/pack/concept_reader.h"
#include "core/pack/placeholder_finder.h"
#include "core/pack/rule_reader.h"
#include "core/pack/sheet.h"
#include "core/pack/sheet_rules.h"
#include "core/pack/translation_reader.h"
#include "core/rules/line_keys.h"

namespace wits {
namespace {

std::vector<Sheet> OpenSheets(std::span<const Word> paths, PackFiles& files,
                              ResponseSpec& spec, Diagnostics& diagnostics) {
  std::vector<Sheet> sheets;
  std::set<const PackFiles::File*> opened;
  for (const Word& path : paths) {
    const PackFiles::File* file = files.ReadSheet(path);
    if (file == nullptr || !opened.insert(file).second) continue;
    spec.sheets.push_back(file->first);
    std::optional<Sheet> sheet = Sheet::Open(
        file->first, file->second, spec.speech.encoding.c_str(), diagnostics);
    if (sheet) sheets.push_back(*std::move(sheet));
  }
  return sheets;
}

}  // namespace

SpeechSpec ReadSpeech(const YamlNode* node, YamlReader& reader) {
  SpeechSpec speech;
  if (node == nullptr) return speech;
  const Fields fields(reader, *node, "'speech'",
                      {"line_time", "range", "conceptless_rules", "encoding"});
  if (fields.Find("line_time") != nullptr) {
    fields.Read("line_time", speech.line_time.emplace());
  }
  fields.Read("range", speech.range, kNotNegative);
  fields.Read("conceptless_rules", speech.conceptless_rules);
  fields.Read("encoding", speech.encoding);
  // Scripts are split into tokens before any is decoded.
  if (ToUtf8("rule {}", speech.encoding.c_str()) != "rule {}") {
    reader.Expected(*fields.Find("encoding"),
                    "an encoding that extends ASCII, such as windows-1252");
    speech.encoding = kDefaultEncoding;
  }
  return speech;
}

std::vector<RuleConditionSpec> ReadRules(const Sections& sections,
                                         PackFiles& files, YamlReader& reader,
                                         ResponseSpec& spec) {
  Diagnostics& diagnostics = reader.diagnostics();
  DialogueDraft draft{reader, spec};
  for (const YamlNode* node : sections.rules)
    ReadRule(*node, node->key.text, draft);
  const std::vector<Sheet> sheets =
      OpenSheets(sections.sheets, files, spec, diagnostics);
  for (SheetRule& each : GatherRules(sheets, sections.rules, diagnostics)) {
    const SheetRule rule = std::move(each);  // Freed as soon as it is read.
    ReadRule(rule.node, rule.key_stem, draft);
  }
  for (const YamlNode* node : sections.concepts) ReadConcept(*node, draft);
  PlaceholderFinder placeholders(draft);
  placeholders.AddOriginals();
  ReadTranslations(sheets, AssignKeys(spec, diagnostics), placeholders, draft);
  return std::move(draft.expressions);
}

}  // namespace wits
