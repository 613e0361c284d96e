#ifndef WITS_SERVER_STUDIO_WORKSPACE_H_
#define WITS_SERVER_STUDIO_WORKSPACE_H_

#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"
#include "core/pack/pack_specs.h"
#include "server/lines/listing.h"
#include "server/studio/removed_names.h"

namespace wits::studio {

// A file as the page has it.
struct Draft {
  std::string path;     // From the pack's folder.
  std::string text;     // As DecodeText gives it.
  std::string version;  // Of the bytes that it came from; empty for a new file.
};

// The pack and its tests/ folder, as they would be with some drafts saved.
struct Trial {
  LoadedPack loaded;
  FileMap scenarios;
  Diagnostics scenario_diagnostics;
};

struct WrittenPack {
  std::shared_ptr<const Pack> pack;  // Positions in `specs` point into it.
  PackSpecs specs;
  std::vector<ListedLine> lines;
  GivenNames ever_given;  // By it, or by a revision that was asked for before.
};

// In one line, with its place.
absl::Status FirstError(const Diagnostics& diagnostics,
                        std::string_view preface);

// The files behind the pack being served, which each call takes as `pack`.
// It reaches those that the pack read, the YAML files within its folder, and
// the scripts and sheets that were made here or that an edit has listed.
// Thread safe.
class Workspace {
 public:
  // `folder` is canonical. With an empty one it shows the pack's own copy of
  // its files, and saves nothing.
  explicit Workspace(std::filesystem::path folder)
      : folder_(std::move(folder)) {}

  bool editable() const { return !folder_.empty(); }

  // Loads `pack` again, once a revision, to get at what its author wrote.
  absl::StatusOr<std::shared_ptr<const WrittenPack>> Written(const Pack& pack);

  std::vector<std::string> List(const Pack& pack) const;
  // Changes when one of these files does.
  std::string Stamp(std::span<const std::string> paths) const;
  absl::StatusOr<Draft> Open(const Pack& pack, const std::string& path) const;
  // The text that places in `revision` of the pack refer to, if that is the
  // present one or the one before. Otherwise the present one's.
  absl::StatusOr<std::string> TextIn(const Pack& pack,
                                     std::string_view revision,
                                     const std::string& path) const;

  // Keeps what the author wrote in `specs`, unless that is null.
  absl::StatusOr<Trial> Try(const Pack& pack, std::span<const Draft> drafts,
                            PackSpecs* specs = nullptr) const;

  // Replaces each file in one step. Aborted, with nothing written, if one is no
  // longer at its draft's version. Gives the drafts their new versions.
  absl::Status Save(const Pack& pack, std::span<Draft> drafts);

  // Renames a file, or deletes it if `to` is empty, and has the pack's lists of
  // scripts and sheets follow. Changes nothing if `from` is no longer at its
  // version, or if the pack would be the worse for it.
  absl::Status Move(const Pack& pack, const Draft& from, const std::string& to);

 private:
  bool Reaches(const Pack& pack, const std::string& path) const;
  void Admit(const std::string& path) const;
  // As Try, with these bytes in place of the disk's, and without `gone`.
  Trial TryBytes(const Pack& pack, const FileMap& files,
                 const std::string& gone, PackSpecs* specs) const;
  // The files that list `from`, as they must be once it has moved.
  absl::StatusOr<FileMap> Relist(const Pack& pack, const std::string& from,
                                 const std::string& to) const;
  // Where the file really is, or would be.
  absl::StatusOr<std::filesystem::path> Locate(const Pack& pack,
                                               const std::string& path) const;
  absl::StatusOr<std::string> Read(const Pack& pack,
                                   const std::string& path) const;

  std::filesystem::path folder_;
  std::mutex saving_;
  mutable std::mutex rereading_;
  std::shared_ptr<const WrittenPack> written_;
  std::shared_ptr<const Pack> earlier_;
  mutable std::mutex admitting_;
  mutable std::set<std::string> admitted_;  // Scripts and sheets.
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_WORKSPACE_H_
