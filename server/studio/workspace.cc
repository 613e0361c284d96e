#include "server/studio/workspace.h"

#include <algorithm>
#include <list>
#include <set>
#include <system_error>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/windows_text.h"
#include "core/pack/disk_source.h"
#include "core/pack/file_kinds.h"
#include "core/pack/pack_loader.h"
#include "server/editing/text_file.h"
#include "server/scenarios/reader.h"
#include "server/staged_file.h"
#include "server/studio/file_lists.h"

namespace wits::studio {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostFileBytes = size_t{32} << 20;
constexpr size_t kMostEntriesSearched = 100'000;

// Some files, in front of those of another source, and one taken away.
class Overlay : public FileSource {
 public:
  Overlay(const FileMap& files, const std::string& gone, FileSource& behind)
      : files_(files), gone_(gone), front_(files), behind_(behind) {}

  const std::vector<std::string>& paths_read() const { return paths_read_; }

  absl::StatusOr<std::vector<Entry>> List(const std::string& folder) override {
    const std::vector<Entry> added = front_.List(folder).value_or(kNone);
    absl::StatusOr<std::vector<Entry>> entries = behind_.List(folder);
    if (!entries.ok()) return added.empty() ? entries : added;
    std::erase_if(*entries, [&](const Entry& entry) {
      return folder + entry.name == gone_;
    });
    for (const Entry& entry : added) {
      if (std::ranges::count(*entries, entry.name, &Entry::name) == 0) {
        entries->push_back(entry);
      }
    }
    return entries;
  }
  absl::StatusOr<std::string> Read(const std::string& path,
                                   size_t most_bytes) override {
    paths_read_.push_back(path);
    return files_.contains(path) ? front_.Read(path, most_bytes)
                                 : behind_.Read(path, most_bytes);
  }
  std::string FolderName() const override { return behind_.FolderName(); }

 private:
  static inline const std::vector<Entry> kNone;

  const FileMap& files_;
  const std::string& gone_;
  MemorySource front_;
  FileSource& behind_;
  std::vector<std::string> paths_read_;
};

bool IsFolder(const Pack& pack) { return pack.origin().lone_script.empty(); }

LoadedPack LoadLike(const Pack& pack, FileSource& source, PackSpecs* specs) {
  PackLoader loader(source, specs);
  return IsFolder(pack) ? loader.LoadFolder()
                        : loader.LoadScript(pack.origin().lone_script);
}

const char* DeclaredEncoding(const std::string& path, const Pack& pack) {
  if (IsYamlName(path)) return kDefaultEncoding;
  const char* stated = pack.responses().speech().encoding.c_str();
  const auto file = pack.files().find(path);
  return IsSheetName(path) && file != pack.files().end()
             ? WindowsEncodingOf(file->second, stated)
             : stated;
}

bool IsHidden(const fs::path& name) { return name.native().starts_with('.'); }

enum class FileKind : uint8_t { kYaml, kSheet, kScript, kOther };

FileKind KindOf(const std::string& path) {
  if (IsYamlName(path)) return FileKind::kYaml;
  if (IsSheetName(path)) return FileKind::kSheet;
  return EndsWithIgnoringCase(path, ".txt") ? FileKind::kScript
                                            : FileKind::kOther;
}

// Whether `path` stays below where it starts, and names a visible file.
bool IsPlainPath(const std::string& path) {
  const fs::path parts(path);
  return parts.is_relative() && parts.lexically_normal().native() == path &&
         std::none_of(parts.begin(), parts.end(), IsHidden) &&
         std::ranges::none_of(
             path, [](unsigned char c) { return c < ' ' || c == '\\'; });
}

std::string VersionOf(const absl::StatusOr<std::string>& bytes) {
  return bytes.ok() ? Cat(absl::Hex(Hash(*bytes), absl::kZeroPad16)) : "";
}

absl::Status About(const std::string& path, const absl::Status& status) {
  return {status.code(), Cat(Quoted(path), ": ", status.message())};
}

absl::Status CannotWrite(const std::string& path, const absl::Status& why) {
  return {why.code(), Cat("cannot write ", Quoted(path), ": ", why.message())};
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// A pack that has errors already may lose the file that has them.
absl::Status CheckNoWorse(const Diagnostics& before, const Diagnostics& after) {
  constexpr std::string_view kPreface = "nothing was changed: ";
  if (after.errors() > before.errors()) return FirstError(after, kPreface);
  for (const Diagnostic& each : after.all()) {
    const auto same = [&](const Diagnostic& old) {
      return old.topic == each.topic;
    };
    if (each.topic.kind == "missing-include" &&
        std::ranges::none_of(before.all(), same)) {
      return absl::FailedPreconditionError(
          Cat(kPreface, each.file, ":", each.line, " includes ",
              Quoted(each.topic.name), "; change that line first"));
    }
  }
  return absl::OkStatus();
}

// The bytes to write for `draft`, whose file holds `old` or is yet to be made.
absl::StatusOr<std::string> BytesOf(const Draft& draft, const Pack& pack,
                                    const absl::StatusOr<std::string>& old) {
  if (!old.ok() && !absl::IsNotFound(old.status())) return old;
  absl::StatusOr<std::string> bytes = EncodeLike(
      old.value_or(""), DeclaredEncoding(draft.path, pack), draft.text);
  return bytes.ok() ? bytes : About(draft.path, bytes.status());
}

}  // namespace

absl::Status FirstError(const Diagnostics& diagnostics,
                        std::string_view preface) {
  const auto error =
      std::ranges::find(diagnostics.all(), Level::kError, &Diagnostic::level);
  return absl::InvalidArgumentError(error == diagnostics.all().end()
                                        ? Cat(preface, "the pack does not load")
                                        : Cat(preface, error->message, " (",
                                              error->file, ":", error->line,
                                              ")"));
}

std::vector<std::string> Workspace::List(const Pack& pack) const {
  std::set<std::string> paths;
  for (const auto& [path, contents] : pack.files()) paths.insert(path);
  if (editable() && IsFolder(pack)) {
    std::error_code error;
    fs::recursive_directory_iterator entry(
        folder_, fs::directory_options::skip_permission_denied, error);
    for (size_t seen = 0;
         !error && entry != fs::end(entry) && seen < kMostEntriesSearched;
         entry.increment(error), ++seen) {
      if (IsHidden(entry->path().filename())) entry.disable_recursion_pending();
      const std::string path = entry->path().lexically_relative(folder_);
      if (Reaches(pack, path) && Locate(pack, path).ok()) paths.insert(path);
    }
  }
  return {paths.begin(), paths.end()};
}

std::string Workspace::Stamp(std::span<const std::string> paths) const {
  if (!editable()) return "";
  std::string stamps;
  for (const std::string& path : paths) {
    std::error_code
        ignored;  // A missing file has a time and a size of its own.
    const auto time = fs::last_write_time(folder_ / path, ignored);
    stamps += Cat(path, " ", time.time_since_epoch().count(), " ",
                  fs::file_size(folder_ / path, ignored), "\n");
  }
  return VersionOf(stamps);
}

bool Workspace::Reaches(const Pack& pack, const std::string& path) const {
  if (pack.files().contains(path)) return true;
  const FileKind kind = KindOf(path);
  if (!IsFolder(pack) || kind == FileKind::kOther || !IsPlainPath(path))
    return false;
  const std::scoped_lock lock(admitting_);
  return kind == FileKind::kYaml || admitted_.contains(path) ||
         !Exists(folder_ / path);
}

void Workspace::Admit(const std::string& path) const {
  if (IsYamlName(path) || !Exists(folder_ / path)) return;
  const std::scoped_lock lock(admitting_);
  admitted_.insert(path);
}

absl::StatusOr<fs::path> Workspace::Locate(const Pack& pack,
                                           const std::string& path) const {
  if (!Reaches(pack, path)) {
    return absl::PermissionDeniedError(
        Cat(Quoted(path),
            " is not a file of the pack; a new one stays inside the pack's "
            "folder, takes no other's name, and ends in .yaml, .yml, .txt, "
            ".csv or .tsv"));
  }
  std::error_code error;
  fs::path real = fs::weakly_canonical(folder_ / path, error);
  if (error) return About(path, absl::InvalidArgumentError(error.message()));
  // A link is left only if it leads nowhere, and could be made to lead out.
  fs::path existing = real;
  while (existing.has_relative_path() &&
         !fs::exists(fs::symlink_status(existing, error))) {
    existing = existing.parent_path();
  }
  if (*real.lexically_relative(folder_).begin() == ".." ||
      fs::is_symlink(existing, error)) {
    return absl::PermissionDeniedError(
        Cat(Quoted(path), " is a link that leaves the pack"));
  }
  return real;
}

absl::StatusOr<std::string> Workspace::Read(const Pack& pack,
                                            const std::string& path) const {
  const absl::Status missing =
      absl::NotFoundError(Cat("there is no file ", Quoted(path)));
  if (!editable()) {
    const auto found = pack.files().find(path);
    if (found == pack.files().end()) return missing;
    return found->second;
  }
  const absl::StatusOr<fs::path> real = Locate(pack, path);
  if (!real.ok()) return real.status();
  if (std::error_code error; !fs::exists(*real, error)) return missing;
  absl::StatusOr<std::string> bytes =
      DiskSource(folder_).Read(path, kMostFileBytes);
  return bytes.ok() ? bytes : About(path, bytes.status());
}

absl::StatusOr<Draft> Workspace::Open(const Pack& pack,
                                      const std::string& path) const {
  // The files on disk may list it, though they do not load.
  if (editable() && !Reaches(pack, path)) TryBytes(pack, {}, "", nullptr);
  const absl::StatusOr<std::string> bytes = Read(pack, path);
  if (!bytes.ok()) return bytes.status();
  return Draft{path, DecodeText(*bytes, DeclaredEncoding(path, pack)),
               VersionOf(bytes)};
}

absl::StatusOr<std::string> Workspace::TextIn(const Pack& pack,
                                              std::string_view revision,
                                              const std::string& path) const {
  const Pack* source = &pack;
  const std::scoped_lock lock(rereading_);
  for (const Pack* each :
       {earlier_.get(), written_ ? written_->pack.get() : nullptr}) {
    if (each != nullptr && each->revision() == revision) source = each;
  }
  const auto file = source->files().find(path);
  if (file == source->files().end())
    return absl::NotFoundError(Cat("the pack has no file ", Quoted(path)));
  return DecodeText(file->second, DeclaredEncoding(path, *source));
}

absl::StatusOr<Trial> Workspace::Try(const Pack& pack,
                                     std::span<const Draft> drafts,
                                     PackSpecs* specs) const {
  FileMap files;
  for (const Draft& draft : drafts) {
    absl::StatusOr<std::string> bytes =
        BytesOf(draft, pack, Read(pack, draft.path));
    if (!bytes.ok()) return bytes.status();
    files[draft.path] = *std::move(bytes);
  }
  return TryBytes(pack, files, "", specs);
}

Trial Workspace::TryBytes(const Pack& pack, const FileMap& files,
                          const std::string& gone, PackSpecs* specs) const {
  DiskSource disk(folder_);
  MemorySource memory(pack.files(), pack.origin().folder_name);
  Overlay source(files, gone,
                 editable() ? static_cast<FileSource&>(disk) : memory);
  Trial trial{LoadLike(pack, source, specs)};
  if (IsFolder(pack)) {
    trial.scenarios = ReadScenarioFiles(source, trial.scenario_diagnostics);
  }
  if (editable()) {
    for (const std::string& path : source.paths_read()) Admit(path);
  }
  return trial;
}

absl::StatusOr<std::shared_ptr<const WrittenPack>> Workspace::Written(
    const Pack& pack) {
  const std::scoped_lock lock(rereading_);
  if (written_ != nullptr && written_->pack->revision() == pack.revision()) {
    return written_;
  }
  MemorySource source(pack.files(), pack.origin().folder_name);
  auto written = std::make_shared<WrittenPack>();
  written->pack = LoadLike(pack, source, &written->specs).pack;
  if (written->pack == nullptr) {
    return absl::InternalError("the pack does not load from its own copy");
  }
  if (written_ != nullptr) {
    written->ever_given = written_->ever_given;
    earlier_ = written_->pack;
  }
  written->lines = ListLines(written->specs.responses);
  written->ever_given.Add(written->specs);
  return written_ = std::move(written);
}

absl::Status Workspace::Save(const Pack& pack, std::span<Draft> drafts) {
  if (!editable()) {
    return absl::PermissionDeniedError("saving needs `wits serve PACK --edit`");
  }
  const std::scoped_lock lock(saving_);
  std::list<StagedFile> staged;
  std::vector<std::string> versions;
  for (const Draft& draft : drafts) {
    const absl::StatusOr<fs::path> real = Locate(pack, draft.path);
    if (!real.ok()) return real.status();
    const auto bytes = BytesOf(draft, pack, Read(pack, draft.path));
    if (!bytes.ok()) return bytes.status();
    std::error_code ignored;  // Write fails too, and gives the cause.
    fs::create_directories(real->parent_path(), ignored);
    if (auto status = staged.emplace_back(*real).Write(*bytes); !status.ok()) {
      return CannotWrite(draft.path, status);
    }
    versions.push_back(VersionOf(bytes));
  }
  // After the slow part, so that another editor has next to no time to slip in.
  for (const Draft& draft : drafts) {
    if (VersionOf(Read(pack, draft.path)) == draft.version) continue;
    return absl::AbortedError(Cat(Quoted(draft.path),
                                  draft.version.empty()
                                      ? " already exists"
                                      : " changed on disk after it was opened",
                                  "; nothing was saved"));
  }
  for (size_t i = 0; StagedFile & file : staged) {
    if (auto status = file.Commit(); !status.ok()) {
      return CannotWrite(drafts[i].path, status);
    }
    Admit(drafts[i].path);
    drafts[i].version = versions[i];
    ++i;
  }
  return absl::OkStatus();
}

absl::StatusOr<FileMap> Workspace::Relist(const Pack& pack,
                                          const std::string& from,
                                          const std::string& to) const {
  FileMap files;
  for (const std::string& path : List(pack)) {
    if (IsYamlName(from) || !IsYamlName(path)) continue;
    absl::StatusOr<Draft> draft = Open(pack, path);
    if (!draft.ok()) continue;
    std::optional<std::string> text = Relisted(draft->text, from, to);
    if (!text) continue;
    draft->text = *std::move(text);
    absl::StatusOr<std::string> bytes = BytesOf(*draft, pack, Read(pack, path));
    if (!bytes.ok()) return bytes.status();
    files[path] = *std::move(bytes);
  }
  return files;
}

absl::Status Workspace::Move(const Pack& pack, const Draft& from,
                             const std::string& to) {
  if (!editable() || !IsFolder(pack)) {
    return absl::PermissionDeniedError(
        "this needs `wits serve PACK --edit`, with a pack's folder");
  }
  const std::scoped_lock lock(saving_);
  const absl::StatusOr<std::string> bytes = Read(pack, from.path);
  if (!bytes.ok()) return bytes.status();
  const fs::path source = folder_ / from.path;
  std::error_code error;
  if (fs::is_symlink(source, error) ||
      (fs::status(source, error).permissions() & fs::perms::owner_write) ==
          fs::perms::none) {
    return absl::FailedPreconditionError(
        Cat(Quoted(from.path), " is read-only or a link"));
  }
  absl::StatusOr<FileMap> lists = Relist(pack, from.path, to);
  if (!lists.ok()) return lists.status();
  FileMap files = *lists;
  if (!to.empty()) {
    if (IsPlainPath(to) && Exists(folder_ / to))
      return absl::AbortedError(Cat(Quoted(to), " already exists"));
    if (const auto real = Locate(pack, to); !real.ok()) return real.status();
    if (KindOf(from.path) != FileKind::kOther &&
        KindOf(to) != KindOf(from.path)) {
      return absl::InvalidArgumentError(
          Cat(Quoted(to), " would be another kind of file than ",
              Quoted(from.path)));
    }
    files[to] = *bytes;
  }
  if (auto status = CheckNoWorse(
          TryBytes(pack, {}, "", nullptr).loaded.diagnostics,
          TryBytes(pack, files, from.path, nullptr).loaded.diagnostics);
      !status.ok()) {
    return status;
  }

  std::list<StagedFile> staged;
  for (const auto& [path, contents] : *lists) {
    const absl::StatusOr<fs::path> real = Locate(pack, path);
    if (!real.ok()) return real.status();
    if (auto status = staged.emplace_back(*real).Write(contents); !status.ok())
      return CannotWrite(path, status);
  }
  if (VersionOf(Read(pack, from.path)) != from.version ||
      Relist(pack, from.path, to) != lists) {
    return absl::AbortedError(
        "the files have just changed on disk; look again");
  }
  if (to.empty()) {
    fs::remove(source, error);
  } else {
    fs::create_directories((folder_ / to).parent_path(), error);
    fs::rename(source, folder_ / to, error);
    Admit(to);
  }
  if (error) return CannotWrite(from.path, absl::AbortedError(error.message()));
  for (auto list = lists->begin(); StagedFile & file : staged) {
    if (auto status = file.Commit(); !status.ok())
      return CannotWrite(list->first, status);
    ++list;
  }
  return absl::OkStatus();
}

}  // namespace wits::studio
