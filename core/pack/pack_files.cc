#include "core/pack/pack_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "absl/strings/str_replace.h"

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/base/unicode.h"
#include "core/pack/path_text.h"
#include "core/pack/saved_text.h"

namespace wits {
namespace {

constexpr std::string_view kTestsFolder = "tests";
constexpr size_t kMegabyte = 1 << 20;
constexpr size_t kMostYamlFileBytes = 4 * kMegabyte;
constexpr size_t kMostYamlBytes = 32 * kMegabyte;
constexpr size_t kMostScriptBytes = 32 * kMegabyte;
constexpr size_t kMostSheetBytes = 512 * kMegabyte;
constexpr size_t kMostFolders = 10'000;

using Entry = FileSource::Entry;

std::string Folded(const Entry& entry) { return Composed(ToLower(entry.name)); }

// Editors and Word keep files of their own beside the real ones.
bool IsHidden(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$");
}

// At the top of a volume, these are closed to all but the system.
bool IsSystemFolder(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"lost+found", "system volume information", "$recycle.bin", "#recycle",
       "#snapshot", "@eadir"});
  return std::ranges::count(kNames, ToLower(name)) > 0;
}

// The entry spelt just so if there is one, else the first that differs in case.
const Entry* FindEntry(const std::vector<Entry>& entries,
                       std::string_view name) {
  const auto alike = std::ranges::equal_range(
      entries, Folded({std::string(name)}), {}, Folded);
  if (alike.empty()) return nullptr;
  const auto exact = std::ranges::find(alike, name, &Entry::name);
  return exact == alike.end() ? &alike.front() : &*exact;
}

// The x.yaml beside an x.yml, or null.
const Entry* YamlTwin(const std::vector<Entry>& entries,
                      std::string_view name) {
  if (!IsYmlName(name)) return nullptr;
  const Entry* twin =
      FindEntry(entries, Cat(name.substr(0, name.rfind('.')), ".yaml"));
  return twin != nullptr && !twin->is_folder ? twin : nullptr;
}

std::string Reason(const absl::Status& status) {
  return std::string(status.message());
}

// Small systems leave out iconv's modules. A file must not pass for empty
// there.
absl::StatusOr<std::string> ReadDecodable(FileSource& source,
                                          const std::string& path,
                                          size_t most_bytes) {
  absl::StatusOr<std::string> bytes = source.Read(path, most_bytes);
  if (!bytes.ok() || IsAscii(*bytes)) return bytes;
  const char* const marked = MarkedEncoding(*bytes);
  if (ToUtf8("  ", marked != nullptr ? marked : "windows-1252") ||
      (marked == nullptr && IsUtf8(*bytes))) {
    return bytes;
  }
  return absl::UnavailableError(
      "this system's iconv reads only UTF-8; save the file as that, or install "
      "glibc's gconv modules");
}

}  // namespace

class PackFiles::Includes : public ScriptFiles {
 public:
  Includes(PackFiles& files, std::string base)
      : files_(files), base_(std::move(base)) {}

  absl::StatusOr<ScriptFile> Open(std::string_view path) override {
    return files_.OpenScript(base_, path);
  }

 private:
  PackFiles& files_;
  std::string base_;
};

const PackFiles::Listing& PackFiles::List(const std::string& folder) {
  const auto [known, added] = listings_.try_emplace(folder);
  Listing& listing = known->second;
  if (!added) return listing;
  listing = source_.List(folder);
  if (listing.ok()) {
    std::ranges::sort(*listing, {}, [](const Entry& entry) {
      return std::pair(Folded(entry), entry.name);
    });
  }
  return listing;
}

std::optional<std::vector<const PackFiles::File*>> PackFiles::ReadYaml() {
  const Listing& top = List("");
  const Entry* manifest = top.ok() ? FindEntry(*top, kManifest) : nullptr;
  if (top.ok() && manifest == nullptr) manifest = FindEntry(*top, "pack.yml");
  if (manifest == nullptr) {
    diagnostics_.Error({kManifest},
                       top.ok() ? "this file is missing; a pack is a folder "
                                  "with a pack.yaml that says 'format: 1'"
                                : Cat("cannot read the pack's folder: ",
                                      Reason(top.status())));
    if (top.ok()) {
      for (const Entry& entry : *top) WarnIfMisnamed(entry.name);
    }
    return std::nullopt;
  }
  std::vector<std::string> paths;
  if (!FindYaml("", paths)) return std::nullopt;
  std::ranges::sort(paths, {}, [&](const std::string& path) {
    return std::pair<bool, std::string_view>(path != manifest->name, path);
  });
  std::vector<const File*> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    const File* file = ReadYamlFile(path);
    if (file != nullptr && IsYmlName(path) && path != manifest->name &&
        IsForeign(*file, HoldsPackKeys, "section of a pack")) {
      kept_.erase(path);
      continue;
    }
    files.push_back(file);
  }
  if (std::ranges::count(files, nullptr) > 0) return std::nullopt;
  return files;
}

void PackFiles::ReadTests() {
  const Listing& top = List("");
  if (!top.ok()) return;
  std::vector<std::string> paths;
  for (const auto& [name, is_folder] : *top) {
    if (is_folder && EqualsIgnoringCase(name, kTestsFolder))
      FindYaml(name + "/", paths);
  }
  for (const std::string& path : paths) {
    const File* file = ReadYamlFile(path);
    if (file != nullptr && IsYmlName(path) &&
        IsForeign(*file, HoldsScenarios, "'scenarios'")) {
      kept_.erase(path);
    }
  }
}

bool PackFiles::FindYaml(const std::string& top,
                         std::vector<std::string>& paths) {
  std::vector<std::string> folders = {top};
  for (size_t next = 0; next < folders.size(); ++next) {
    if (folders.size() > kMostFolders) {
      diagnostics_.Error({kManifest},
                         Cat("a pack may have ", kMostFolders, " folders"));
      return false;
    }
    const std::string folder = folders[next];
    const Listing& listing = List(folder);
    if (!listing.ok()) {
      diagnostics_.Error(
          {folder}, Cat("cannot read this folder: ", Reason(listing.status())));
      continue;
    }
    for (const auto& [name, is_folder] : *listing) {
      const std::string path = folder + name;
      if (IsHidden(name) || EqualsIgnoringCase(path, kTestsFolder)) continue;
      if (is_folder) {
        if (IsSystemFolder(name) && !List(path + "/").ok()) continue;
        folders.push_back(path + "/");
      } else if (!IsYamlName(name)) {
        WarnIfMisnamed(path);
      } else if (const Entry* twin = YamlTwin(*listing, name)) {
        diagnostics_.Warning({path},
                             Cat("this file is not read, as ",
                                 Quoted(twin->name), " is beside it"),
                             {"yaml-twin", twin->name});
      } else {
        paths.push_back(path);
      }
    }
  }
  return true;
}

// Notepad adds .txt to a name, and Explorer hides it.
void PackFiles::WarnIfMisnamed(std::string_view path) {
  if (!EndsWithIgnoringCase(path, ".yaml.txt") &&
      !EndsWithIgnoringCase(path, ".yml.txt"))
    return;
  diagnostics_.Warning(
      {path}, "this file is not read; its name must end in .yaml or .yml");
}

// Warns if so.
bool PackFiles::IsForeign(const File& file, bool (*belongs)(std::string_view),
                          std::string_view lacks) {
  if (belongs(file.second)) return false;
  diagnostics_.Warning({file.first},
                       Cat("this file is not read, as it holds no ", lacks));
  return true;
}

const PackFiles::File* PackFiles::ReadYamlFile(const std::string& path) {
  const size_t room = kMostYamlBytes - yaml_bytes_;
  absl::StatusOr<std::string> bytes =
      ReadDecodable(source_, path, std::min(room, kMostYamlFileBytes));
  if (bytes.ok()) {
    yaml_bytes_ += bytes->size();
    return &*kept_.emplace(path, WithPlainSpacing(PlainText(*bytes))).first;
  }
  if (!absl::IsResourceExhausted(bytes.status())) {
    diagnostics_.Error({path},
                       Cat("cannot read this file: ", Reason(bytes.status())));
  } else if (room < kMostYamlFileBytes) {
    diagnostics_.Error({path}, Cat("a pack may have ",
                                   kMostYamlBytes / kMegabyte, " MB of YAML"));
  } else {
    diagnostics_.Error(
        {path}, Cat("a YAML file may be ", kMostYamlFileBytes / kMegabyte,
                    " MB; split this one"));
  }
  return nullptr;
}

// The path as the source spells it.
absl::StatusOr<std::string> PackFiles::Resolve(std::string_view base,
                                               std::string_view path) {
  const std::string written = absl::StrReplaceAll(ToAbsl(path), {{"\\", "/"}});
  const std::filesystem::path wanted =
      (ToPath(base) / ToPath(written)).lexically_normal();
  const bool has_drive = written.size() > 1 && written[1] == ':';
  if (has_drive || wanted.has_root_path() ||
      (!wanted.empty() && *wanted.begin() == "..")) {
    return absl::PermissionDeniedError(Cat(Quoted(path), " leaves the pack"));
  }
  std::string found;
  for (const std::filesystem::path& part : wanted) {
    if (!found.empty() && !found.ends_with('/')) {
      return absl::NotFoundError(Cat("cannot find ", Quoted(PathText(wanted))));
    }
    const Listing& listing = List(found);
    if (!listing.ok()) {
      return absl::UnavailableError(
          Cat("cannot read ", Quoted(found), ": ", Reason(listing.status())));
    }
    const Entry* entry = FindEntry(*listing, PathText(part));
    if (entry == nullptr)
      return absl::NotFoundError(Cat("cannot find ", Quoted(PathText(wanted))));
    found += entry->name + (entry->is_folder ? "/" : "");
  }
  if (found.empty() || found.ends_with('/')) {
    return absl::NotFoundError(Cat(Quoted(path), " is a folder, not a file"));
  }
  return found;
}

absl::StatusOr<ScriptFile> PackFiles::OpenScript(std::string_view base,
                                                 std::string_view path) {
  const absl::StatusOr<std::string> name = Resolve(base, path);
  if (!name.ok()) return name.status();
  auto file = kept_.find(*name);
  if (file == kept_.end()) {
    absl::StatusOr<std::string> bytes =
        ReadDecodable(source_, *name, kMostScriptBytes - script_bytes_);
    if (!bytes.ok()) {
      return absl::UnavailableError(
          Cat("cannot read ", Quoted(*name), ": ",
              absl::IsResourceExhausted(bytes.status())
                  ? Cat("a pack may have ", kMostScriptBytes / kMegabyte,
                        " MB of scripts")
                  : Reason(bytes.status())));
    }
    script_bytes_ += bytes->size();
    // The mark is kept where it matters: it overrules `speech.encoding`.
    const bool overrules = script_encoding_ != kDefaultEncoding &&
                           MarkedEncoding(*bytes) != nullptr;
    file = kept_.emplace(*name, PlainText(*bytes)).first;
    if (overrules) file->second.insert(0, kByteOrderMark);
  }
  return ScriptFile{file->first, file->second};
}

// The nearest folder called `scripts` around the script, else the script's own.
std::string PackFiles::IncludeBase(std::string_view script) const {
  const std::filesystem::path own = ToPath(script).parent_path();
  for (std::filesystem::path folder = own; !folder.empty();
       folder = folder.parent_path()) {
    if (EqualsIgnoringCase(PathText(folder.filename()), "scripts"))
      return PathText(folder);
  }
  return EqualsIgnoringCase(source_.FolderName(), "scripts") ? ""
                                                             : PathText(own);
}

const PackFiles::File* PackFiles::ReadSheet(const Word& path) {
  const absl::StatusOr<std::string> name = Resolve("", path.text);
  if (!name.ok()) {
    diagnostics_.Error(path.pos, Reason(name.status()));
    return nullptr;
  }
  if (const auto known = kept_.find(*name); known != kept_.end())
    return &*known;
  const absl::StatusOr<std::string> bytes =
      ReadDecodable(source_, *name, kMostSheetBytes - sheet_bytes_);
  if (bytes.ok()) {
    sheet_bytes_ += bytes->size();
    return &*kept_.emplace(*name, PlainText(*bytes)).first;
  }
  diagnostics_.Error(
      path.pos, Cat("cannot read ", Quoted(*name), ": ",
                    absl::IsResourceExhausted(bytes.status())
                        ? Cat("a pack may have ", kMostSheetBytes / kMegabyte,
                              " MB of sheets")
                        : Reason(bytes.status())));
  return nullptr;
}

bool PackFiles::ReadScript(const Word& path, ScriptReader& reader) {
  script_encoding_ = reader.encoding();
  const absl::StatusOr<ScriptFile> root = OpenScript("", path.text);
  if (!root.ok()) {
    diagnostics_.Error(path.pos, Reason(root.status()));
    return false;
  }
  Includes includes(*this, IncludeBase(root->name));
  reader.Read(*root, includes);
  return true;
}

}  // namespace wits
