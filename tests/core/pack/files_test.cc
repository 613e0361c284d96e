#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/pack/file_kinds.h"
#include "core/pack/pack.h"

namespace wits {
namespace {

namespace fs = std::filesystem;

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

constexpr const char* kRule =
    "response Hi {\n print \"hi\"\n}\n"
    "rule Hi {\n concept hello required\n response Hi\n}\n";

std::string Report(const LoadedPack& loaded) {
  std::string report;
  for (const Diagnostic& each : loaded.diagnostics.all())
    report += each.ToString() + "\n";
  return report;
}

std::string Revision(const FileMap& files) {
  const LoadedPack loaded = LoadPack(files);
  EXPECT_EQ(Report(loaded), "");
  return loaded.pack != nullptr ? loaded.pack->revision() : "";
}

TEST(PackFilesTest, NeedsAManifestWithItsFormat) {
  EXPECT_THAT(Report(LoadPack({{"a.yaml", ""}})),
              HasSubstr("pack.yaml:1:1: error: this file is missing"));
  EXPECT_THAT(Report(LoadPack({{"pack.yaml", ""}, {"a.yaml", "format: 1"}})),
              HasSubstr("needs 'format: 1'"));
  EXPECT_THAT(Report(LoadPack({{"pack.yaml", "format: 2"}})),
              HasSubstr("'format' must be 1, not '2'"));
}

TEST(PackFilesTest, ReadsOnlyTheFilesThatBelongToThePack) {
  const LoadedPack loaded = LoadPack({{"Pack.YAML", "format: 1"},
                                      {"a/tests/b.yaml", ""},
                                      {"a.yaml", "# Nothing yet."},
                                      {"tests/c.yaml", "["},
                                      {".git/d.yaml", "["},
                                      {"._a.yaml", "["},
                                      {"notes.txt", "["},
                                      {"e.yaml.txt", "["}});
  EXPECT_EQ(Report(loaded),
            "e.yaml.txt:1:1: warning: this file is not read; its name must end "
            "in .yaml or .yml\n");
  ASSERT_NE(loaded.pack, nullptr);
  EXPECT_THAT(loaded.pack->files(), ElementsAre(Key("Pack.YAML"), Key("a.yaml"),
                                                Key("a/tests/b.yaml")));
}

TEST(PackFilesTest, TheRevisionFollowsTheTextAndNotHowItWasSaved) {
  const std::string plain = Revision({{"pack.yaml", "format: 1\n"}});
  EXPECT_EQ(Revision({{"pack.yaml",
                       "\xEF\xBB\xBF"
                       "format: 1\r\n"}}),
            plain);
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string("format: 1\r\n")) utf16 += {c, '\0'};
  EXPECT_EQ(Revision({{"pack.yaml", utf16}}), plain);
  EXPECT_NE(Revision({{"pack.yaml", "format: 1\nname: a\n"}}), plain);

  FileMap files = {{"pack.yaml", "format: 1\nscripts: a.txt"},
                   {"a.txt", "#include \"b.txt\""},
                   {"b.txt", ""}};
  const std::string before = Revision(files);
  files["b.txt"] = kRule;
  EXPECT_NE(Revision(files), before);
}

TEST(PackFilesTest, IncludesStartFromTheNearestScriptsFolderInAnyCase) {
  const LoadedPack loaded = LoadPack(
      {{"pack.yaml",
        "format: 1\nscripts: [game/scripts/talker/ROOT.txt, loose/a.txt]"},
       {"game/Scripts/talker/root.txt", "#include \"TALKER\\hi.txt\""},
       {"game/Scripts/talker/Hi.txt", kRule},
       {"loose/a.txt", "#include \"b.txt\""},
       {"loose/b.txt", ""}});
  ASSERT_EQ(Report(loaded), "");
  EXPECT_EQ(loaded.pack->responses().rule_count(), 1);
}

TEST(PackFilesTest, AMissingScriptIsAnErrorAndAMissingIncludeAWarning) {
  const std::string report =
      Report(LoadPack({{"pack.yaml", "format: 1\nscripts: [a.txt, b.txt]"},
                       {"a.txt", "#include \"c.txt\""}}));
  EXPECT_THAT(report, HasSubstr("pack.yaml:2:18: error: cannot find 'b.txt'"));
  EXPECT_THAT(report, testing::ContainsRegex(
                          "a.txt:1:[0-9]+: warning: cannot find 'c.txt'"));
}

TEST(PackFilesTest, NoPathLeavesThePack) {
  for (const char* path :
       {"../a.txt", "a/../../a.txt", "/a.txt", "..\\a.txt", "C:\\a.txt"}) {
    const LoadedPack loaded =
        LoadPack({{"pack.yaml", "format: 1\nscripts: a.txt"},
                  {"a.txt", Cat("#include \"", path, "\"")}});
    EXPECT_EQ(loaded.pack, nullptr) << path;
    EXPECT_THAT(Report(loaded), HasSubstr("leaves the pack")) << path;
  }
}

TEST(PackFilesTest, ScriptsShareTheirLimit) {
  const std::string half(17 << 20, ' ');
  EXPECT_THAT(Report(LoadPack({{"pack.yaml", "format: 1\nscripts: [a, b]"},
                               {"a", half},
                               {"b", half}})),
              HasSubstr("cannot read 'b': a pack may have 32 MB of scripts"));
}

TEST(PackFilesTest, HasAtMostTenThousandFolders) {
  FileMap files = {{"pack.yaml", "format: 1"}};
  for (int i = 1; i < 10'000; ++i) files[Cat(i, "/notes")] = "";
  EXPECT_EQ(Report(LoadPack(files)), "");
  files["more/notes"] = "";
  EXPECT_THAT(Report(LoadPack(files)), HasSubstr("may have 10000 folders"));
}

class PackOnDiskTest : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "wits_XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = fs::canonical(pattern);
  }
  void TearDown() override { fs::remove_all(root_); }

  fs::path At(const std::string& path) const { return root_ / path; }
  void Write(const std::string& path, const std::string& contents) const {
    fs::create_directories(At(path).parent_path());
    std::ofstream(At(path)) << contents;
  }

 private:
  fs::path root_;
};

TEST_F(PackOnDiskTest, GivesWhatTheSameFilesGiveInMemory) {
  const FileMap files = {{"pack.yaml", "format: 1\nscripts: s/a.txt"},
                         {"s/a.txt", kRule},
                         {"more/b.yaml", "name: b"}};
  for (const auto& [path, contents] : files) Write(path, contents);
  for (const char* path : {"", "pack.yaml"}) {
    const LoadedPack loaded = LoadPackFromDisk(At(path));
    ASSERT_EQ(Report(loaded), "");
    EXPECT_EQ(loaded.pack->revision(), Revision(files));
    EXPECT_THAT(loaded.consulted, Contains(At("s/a.txt")));
  }
}

TEST_F(PackOnDiskTest, ALoneScriptsPackIsItsScriptsFolder) {
  Write("scripts/talker/root.txt", "#include \"talker/hi.txt\"");
  Write("scripts/talker/hi.txt", kRule);
  Write("scripts/other.yaml", "[");
  const LoadedPack loaded = LoadPackFromDisk(At("scripts/talker/root.txt"));
  ASSERT_EQ(Report(loaded), "");
  EXPECT_THAT(loaded.pack->files(),
              ElementsAre(Key("talker/hi.txt"), Key("talker/root.txt")));

  Write("outside.txt", "");
  Write("scripts/talker/root.txt", "#include \"../outside.txt\"");
  EXPECT_THAT(Report(LoadPackFromDisk(At("scripts/talker/root.txt"))),
              HasSubstr("leaves the pack"));
}

TEST_F(PackOnDiskTest, FollowsLinksOnlyWithinThePack) {
  Write("pack/.data/pack.yaml", "format: 1");
  fs::create_symlink(".data/pack.yaml", At("pack/pack.yaml"));
  fs::create_directory_symlink(".", At("pack/loop"));
  EXPECT_EQ(Report(LoadPackFromDisk(At("pack"))), "");

  Write("pack_other/a.yaml", "name: a");
  fs::create_symlink("../pack_other/a.yaml", At("pack/a.yaml"));
  fs::create_directory_symlink("../pack_other", At("pack/b"));
  EXPECT_EQ(Report(LoadPackFromDisk(At("pack"))),
            "a.yaml:1:1: error: cannot read this file: it is a link that "
            "leaves the pack\n"
            "b/:1:1: error: cannot read this folder: it is a link that leaves "
            "the pack\n");
}

TEST_F(PackOnDiskTest, SaysWhyAPathIsNoPack) {
  EXPECT_THAT(Report(LoadPackFromDisk(At("absent"))),
              HasSubstr("absent:1:1: error: cannot open"));
  Write("facts.yaml", "");
  EXPECT_THAT(Report(LoadPackFromDisk(At("facts.yaml"))),
              HasSubstr("name the folder"));
  ASSERT_EQ(mkfifo(At("pack.yaml").c_str(), 0600), 0);
  EXPECT_THAT(Report(LoadPackFromDisk(At(""))), HasSubstr("not a plain file"));
}

TEST(YmlFilesTest, AreReadLikeAnyOther) {
  const LoadedPack loaded =
      LoadPack({{"Pack.yml", "format: 1\nbehaviors: {flee: {when: hurt}}"},
                {"more/facts.YML", "{\"facts\": {\"hurt\": \"bool\"}}"},
                {"label.yml", "name: town"}});
  EXPECT_EQ(Report(loaded), "");
  ASSERT_NE(loaded.pack, nullptr);
  EXPECT_EQ(loaded.pack->name(), "town");
  EXPECT_EQ(Revision(loaded.pack->files()), loaded.pack->revision());
}

TEST(YmlFilesTest, OneWithATwinIsPassedOver) {
  const LoadedPack loaded = LoadPack({{"pack.yaml", "format: 1"},
                                      {"pack.yml", "format: 1"},
                                      {"a.yaml", "facts: {a: bool}"},
                                      {"A.yml", "facts: {b: bool}"}});
  EXPECT_THAT(Report(loaded), HasSubstr("A.yml:1:1: warning: this file is not "
                                        "read, as 'a.yaml' is beside it"));
  ASSERT_NE(loaded.pack, nullptr);
  EXPECT_THAT(loaded.pack->files(),
              ElementsAre(Key("a.yaml"), Key("pack.yaml")));
}

TEST(YmlFilesTest, ThoseOfOtherToolsArePassedOver) {
  for (const char* text :
       {"", "- a\n- b", "[", "\x01", "version: 3\nservices: {}",
        "name: build\njobs:\n  rules: {{ x }"}) {
    const LoadedPack loaded =
        LoadPack({{"pack.yaml", "format: 1"}, {"a.yml", text}});
    EXPECT_EQ(Report(loaded),
              "a.yml:1:1: warning: this file is not read, as it holds no "
              "section of a pack\n")
        << text;
    ASSERT_NE(loaded.pack, nullptr);
    EXPECT_EQ(loaded.pack->revision(), Revision({{"pack.yaml", "format: 1"}}));
  }
}

TEST(YmlFilesTest, AMistakeInOneIsAnErrorThoughThePackCouldDoWithoutIt) {
  for (const char* text :
       {"facts: {hurt: bol}", "rules: {greet: {lines: Hi}}", "facts: {"}) {
    const LoadedPack loaded =
        LoadPack({{"pack.yaml", "format: 1"}, {"more.yml", text}});
    EXPECT_EQ(loaded.pack, nullptr) << text;
    EXPECT_THAT(Report(loaded), HasSubstr("more.yml:1:"));
  }
}

TEST(YmlFilesTest, NamesThatABrokenOneDefinesAreNoFurtherMistakes) {
  const LoadedPack loaded =
      LoadPack({{"pack.yaml", "format: 1\nbehaviors: {flee: {when: hurt}}"},
                {"facts.yml", "facts:\n  hurt: {type: bool"}});
  EXPECT_EQ(loaded.pack, nullptr);
  EXPECT_EQ(loaded.diagnostics.all().size(), 1U);
  EXPECT_THAT(Report(loaded), HasSubstr("facts.yml:2:9: error: invalid YAML"));
}

TEST(YmlFilesTest, AScriptOfThatNameStaysAScript) {
  const FileMap files = {{"pack.yaml", "format: 1\nscripts: talk.yml"},
                         {"talk.yml", kRule}};
  const LoadedPack loaded = LoadPack(files);
  ASSERT_NE(loaded.pack, nullptr);
  EXPECT_EQ(loaded.pack->files(), files);
  EXPECT_EQ(loaded.pack->responses().rule_count(), 1U);
}

// Its folders are listed, but cannot be opened.
class ClosedFolders : public MemorySource {
 public:
  using MemorySource::MemorySource;

  absl::StatusOr<std::vector<Entry>> List(const std::string& folder) override {
    if (!folder.empty()) return absl::UnavailableError("Permission denied");
    return MemorySource::List(folder);
  }
};

TEST(PackFilesTest, OnlyTheSystemsOwnFoldersMayBeUnreadable) {
  const auto report = [](std::string_view folder) {
    const FileMap files = {{"pack.yaml", "format: 1"}, {Cat(folder, "/a"), ""}};
    ClosedFolders source(files);
    return Report(LoadPack(source));
  };
  EXPECT_EQ(report("lost+found"), "");
  EXPECT_EQ(report("System Volume Information"), "");
  EXPECT_THAT(report("guards"), HasSubstr("error: cannot read this folder"));
}

TEST(PackFilesTest, AFileOfCommentsIsBlank) {
  EXPECT_TRUE(IsBlank("a.yml", "---\n  # Later.\n\t\n"));
  EXPECT_TRUE(IsBlank("a.txt", "// Later.\n"));
  EXPECT_TRUE(IsBlank("a.txt", std::string(9, '\0')));
  EXPECT_FALSE(IsBlank("a.yaml", "# Now.\nfacts: {} # None."));
  EXPECT_FALSE(IsBlank("a.txt", "#include b.txt"));
}

}  // namespace
}  // namespace wits
