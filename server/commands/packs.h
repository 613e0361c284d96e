#ifndef WITS_SERVER_COMMANDS_PACKS_H_
#define WITS_SERVER_COMMANDS_PACKS_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"

namespace wits {

// A pack's path, or nothing for the built-in example.
using PackPath = std::optional<std::string>;

LoadedPack LoadPackAt(const PackPath& path);

size_t CountDiagnostics(const LoadedPack& loaded, Level level);

// "1 error", "2 errors".
std::string Plural(size_t count, std::string_view noun);

// Prints "file:line:column: level: message", with a path that an editor can
// open from the working folder.
void PrintDiagnostic(const LoadedPack& loaded, Diagnostic diagnostic,
                     std::ostream& out);

// The error for a pack that did not load.
absl::Status RefusalOf(const LoadedPack& loaded);

// Prints the errors to standard error, if there are any, and fails.
absl::Status RequirePack(const LoadedPack& loaded);

// Loads a pack for a command that uses it. Warnings are only counted, as real
// scripts have hundreds.
absl::StatusOr<std::shared_ptr<const Pack>> OpenPack(const PackPath& path);

}  // namespace wits

#endif  // WITS_SERVER_COMMANDS_PACKS_H_
