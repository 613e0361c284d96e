#include <iostream>
#include <memory>
#include <optional>
#include <string>

#include "server/commands/flags.h"
#include "server/starter/starter.h"

namespace wits {
namespace {

absl::Status Init(const std::string& folder) {
  const FileMap files = WithSchemas(StarterFiles());
  if (auto status = WriteNewFiles(folder, files); !status.ok()) return status;
  std::cout << "Wrote a pack in " << folder << ":\n";
  for (const auto& [path, contents] : files) std::cout << "  " << path << '\n';
  std::cout << "Next: wits test " << folder << '\n';
  return absl::OkStatus();
}

}  // namespace

Action DeclareInit(Flags& flags) {
  auto folder = std::make_shared<std::optional<std::string>>();
  flags.Path("DIR", *folder, "The pack's folder; no file in it is overwritten")
      .Required();
  return [folder] { return Init(**folder); };
}

}  // namespace wits
