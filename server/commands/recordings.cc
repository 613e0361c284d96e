#include "server/commands/recordings.h"

#include <iostream>
#include <optional>

#include "core/base/text.h"
#include "core/session/version.h"

namespace wits {

void DeclareRecordings(Flags& flags, std::vector<std::string>& paths) {
  const auto take =
      [&paths](const std::string& text) -> std::optional<std::string> {
    if (text.empty()) return "a path";
    paths.push_back(text);
    return std::nullopt;
  };
  flags
      .Repeated("RECORDING", "PATH", take,
                "Files from --record, or from an SDK")
      .Required();
}

absl::StatusOr<std::shared_ptr<RecordingFile>> OpenRecording(
    const std::string& path) {
  auto file = RecordingFile::Open(path);
  if (!file.ok()) return file;
  if ((*file)->cut()) {
    std::cerr << "wits: " << path
              << " is cut, or still being written; its whole ticks are used\n";
  }
  if (const std::string& engine = (*file)->start().engine;
      engine != EngineVersion()) {
    std::cerr << "wits: " << path << " was recorded by Wits "
              << (engine.empty() ? "0.1.0" : Quoted(engine)) << ", and this is "
              << EngineVersion() << ", which may decide otherwise\n";
  }
  return file;
}

absl::Status AboutRecording(std::string_view verb, const std::string& path,
                            const absl::Status& status) {
  if (status.ok()) return status;
  return absl::InvalidArgumentError(
      Cat("cannot ", verb, " ", path, ": ", status.message()));
}

}  // namespace wits
