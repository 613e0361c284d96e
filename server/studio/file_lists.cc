#include "server/studio/file_lists.h"

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "core/pack/yaml_reader.h"
#include "server/editing/yaml_editor.h"
#include "server/scenarios/yaml_text.h"

namespace wits::studio {
namespace {

bool Names(std::string written, std::string_view path) {
  std::ranges::replace(written, '\\', '/');
  return EqualsIgnoringCase(
      std::filesystem::path(written).lexically_normal().native(), path);
}

}  // namespace

std::optional<std::string> Relisted(std::string_view yaml,
                                    std::string_view from,
                                    std::string_view to) {
  YamlEditor editor(yaml);
  for (const char* key : {"scripts", "sheets"}) {
    const YamlEditor::Path list = {key};
    const YamlNode* node = editor.Find(list);
    for (size_t i = node != nullptr ? YamlReader::List(*node).size() : 0;
         i-- > 0;) {
      const YamlEditor::Path item = editor.ItemOf(list, i);
      const YamlNode* listed = editor.Find(item);
      if (listed == nullptr || !Names(listed->text, from)) continue;
      if (!(to.empty() ? editor.Remove(list, i)
                       : editor.Set(item, YamlText(to))))
        return std::nullopt;
    }
  }
  return editor.text() == yaml ? std::nullopt : std::optional(editor.text());
}

}  // namespace wits::studio
