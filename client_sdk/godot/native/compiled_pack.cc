#include "client_sdk/godot/native/compiled_pack.h"

#include <utility>
#include <vector>

#include "core/base/text.h"

namespace wits::godot {

std::string CompiledPack::Compile(const Variant& files,
                                  const std::string& folder, bool print) {
  std::vector<PackFile> listed;
  for (const Variant& path : files.Keys()) {
    listed.push_back(
        {path.ToText().value_or(""), files.At(path).ToBytes().value_or("")});
  }
  const EmbeddedPack pack = pack_ = EmbeddedPack::FromMemory(std::move(listed));

  std::string errors;
  for (const PackMessage& each : pack.messages()) {
    const std::string file =
        Cat(folder, folder.ends_with('/') ? "" : "/", each.file);
    const std::string text =
        Cat(file, ":", each.line, ":", each.column, ": ", each.message);
    if (each.is_error) errors += Cat(errors.empty() ? "" : "\n", text);
    if (!print) continue;
    const auto output =
        each.is_error ? engine->print_error : engine->print_warning;
    output(text.c_str(), "Wits", file.c_str(), each.line, 0);
  }
  return errors;
}

}  // namespace wits::godot
