#ifndef WITS_CORE_PACK_PACK_H_
#define WITS_CORE_PACK_PACK_H_

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/brain/compile.h"
#include "core/expr/program.h"
#include "core/facts/schema.h"
#include "core/pack/file_source.h"
#include "core/rules/program.h"

namespace wits {

// With its files, all that is needed to load a pack again.
struct PackOrigin {
  std::string folder_name;  // Includes start from a folder called "scripts".
  std::string lone_script;  // Its path, if that is the whole pack.
};

// All that a designer wrote, compiled. Immutable, so sessions share it.
class Pack {
 public:
  struct Count {
    std::string_view name;  // "rules", "behaviors" and so on.
    size_t count = 0;
  };

  // Positions in the programs point into `files_`.
  Pack(const Pack&) = delete;
  Pack& operator=(const Pack&) = delete;

  // As the pack states them; either may be empty.
  const std::string& name() const { return name_; }
  const std::string& version() const { return version_; }
  // A hash of files(), in hex. Line ends and byte order marks do not count.
  const std::string& revision() const { return revision_; }

  const Schema& schema() const { return schema_; }
  const ExprProgram& expressions() const { return expressions_; }
  const ResponseProgram& responses() const { return responses_; }
  // The `when` of YAML rules, by CriterionSpec::condition.
  std::span<const NodeId> rule_conditions() const { return rule_conditions_; }
  const NpcProgram& npcs() const { return npcs_; }

  // How many of each thing the pack defines.
  std::span<const Count> counts() const { return counts_; }
  // The files that it was compiled from.
  const FileMap& files() const { return files_; }
  const PackOrigin& origin() const { return origin_; }

 private:
  friend class PackLoader;
  Pack() = default;

  FileMap files_;
  PackOrigin origin_;
  std::string name_;
  std::string version_;
  std::string revision_;
  Schema schema_;
  ExprProgram expressions_;
  ResponseProgram responses_;
  std::vector<NodeId> rule_conditions_;
  NpcProgram npcs_;
  std::vector<Count> counts_;
};

struct LoadedPack {
  std::shared_ptr<const Pack> pack;  // Null if any diagnostic is an error.
  Diagnostics diagnostics;           // They name files from the pack's folder.
  // From disk: the pack's folder, and each folder listed and file read, even if
  // the load failed. Loading again gives the same until one of these changes.
  std::filesystem::path folder;
  std::vector<std::filesystem::path> consulted;
};

// Each reports all the mistakes that it can find in one run.
LoadedPack LoadPack(FileSource& source);
LoadedPack LoadPack(const FileMap& files, const PackOrigin& origin = {});
// `path` is a pack's folder, its pack.yaml, or a lone response script.
LoadedPack LoadPackFromDisk(const std::filesystem::path& path);

}  // namespace wits

#endif  // WITS_CORE_PACK_PACK_H_
