// What Client::Embed needs to decide a match in the game's own process.
#ifndef WITS_EMBEDDED_H_
#define WITS_EMBEDDED_H_

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "wits/export.h"

namespace wits {

class Pack;
struct LoadedPack;
namespace sdk {
struct ClientFactory;
}  // namespace sdk

struct PackFile {
  std::string path;  // From the pack's folder, such as "scripts/barks.txt".
  std::string contents;
};

// A mistake in a pack, as `wits check` reports it.
struct PackMessage {
  std::string file;  // From the pack's folder.
  int line = 1;      // Lines and columns count from 1.
  int column = 1;
  bool is_error = true;  // Otherwise a warning.
  std::string message;
};

// A compiled pack. It never changes, and copies share it, so one serves any
// number of matches on any threads.
class WITS_EXPORT EmbeddedPack {
 public:
  EmbeddedPack() = default;  // No pack, and not ok.

  // Both compile the pack before they return, which suits a loading screen.
  // `path` is the pack's folder, or a lone response script. Paths are UTF-8.
  static EmbeddedPack FromDisk(const std::string& path);
  static EmbeddedPack FromMemory(std::vector<PackFile> files);

  // False if any message is an error.
  bool ok() const { return pack_ != nullptr; }

  // Errors and warnings, in file order.
  const std::vector<PackMessage>& messages() const { return messages_; }

  // The first errors, each as a line "file:line:column: error: message". Empty
  // if the pack is ok.
  std::string error() const;

  // As the pack states them, and as Decisions::revision will be. Empty unless
  // the pack is ok.
  std::string name() const;
  std::string version() const;
  std::string revision() const;

 private:
  friend struct sdk::ClientFactory;
  explicit EmbeddedPack(const LoadedPack& loaded);

  std::shared_ptr<const Pack> pack_;
  std::vector<PackMessage> messages_;
};

struct EmbeddedOptions {
  // If it is not ok, the client closes with its error().
  EmbeddedPack pack;

  // Passing one of these closes the client. The defaults are the server's.
  std::size_t max_entities = 131'072;
  std::size_t max_keys = 4'096;  // Distinct names that the pack does not know.
  std::size_t max_bytes = std::size_t{256} << 20;

  // With 0 the client starts no thread: Submit decides the tick on its
  // caller's, and Poll then has the answer. Otherwise it decides on one of its
  // own.
  std::size_t threads = 1;

  // A tick that would look at more members of sets, targets and places than
  // this closes the client. The default is the server's.
  std::size_t max_work = 100'000'000;
};

}  // namespace wits

#endif  // WITS_EMBEDDED_H_
