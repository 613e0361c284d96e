#include "wits/embedded.h"

#include <algorithm>
#include <cfenv>
#include <chrono>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/reference.h"
#include "wits/client.h"

namespace wits {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr auto kForever = std::chrono::nanoseconds::max();

constexpr const char* kGuards = R"(format: 1
name: guards
version: 1.10
behaviors:
  patrol: {weight: 0.7, params: {pace: {is: 1 / 3}}}
archetypes:
  guard: {behaviors: [patrol]}
)";

EmbeddedPack PackOf(std::string yaml) {
  return EmbeddedPack::FromMemory({{"pack.yaml", std::move(yaml)}});
}

// The answer to a first tick with some guards; empty if the client closed.
Decisions FirstAnswer(Client& client, EntityId guards = 1) {
  for (EntityId id = 1; id <= guards; ++id) client.AddEntity(id, "guard");
  Decisions decisions;
  if (client.Submit(0) == SubmitResult::kQueued) {
    static_cast<void>(client.Wait(decisions, kForever));
  }
  return decisions;
}

// Why such a match closes; empty if it is played.
std::string Refusal(const EmbeddedOptions& embedded, MatchOptions match = {},
                    EntityId guards = 1) {
  Client client = Client::Embed(embedded, std::move(match));
  const bool played = !FirstAnswer(client, guards).orders.empty();
  EXPECT_EQ(client.state(),
            played ? ConnectionState::kConnected : ConnectionState::kClosed);
  return client.error();
}

TEST(EmbeddedTest, PackDescribesItselfAndIsPlayedAfterItsHandleIsGone) {
  EmbeddedPack pack = PackOf(kGuards);
  EXPECT_EQ(pack.name(), "guards");
  EXPECT_EQ(pack.version(), "1.10");
  EXPECT_EQ(pack.error(), "");
  const std::string revision = pack.revision();
  Client client = Client::Embed({.pack = std::exchange(pack, {})});

  const Decisions decisions = FirstAnswer(client);
  EXPECT_EQ(decisions.revision, revision);
  ASSERT_EQ(decisions.orders.size(), 1);
  EXPECT_EQ(decisions.orders[0].job, "patrol");
}

TEST(EmbeddedTest, FilesInMemoryAreTheSamePackAsOnDisk) {
  const auto folder = test::SourcePath("examples/riot");
  std::vector<PackFile> files;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (!file.is_regular_file()) continue;
    std::string path =
        Cat("./", file.path().lexically_relative(folder).string());
    std::ranges::replace(path, '/', '\\');
    files.push_back({path, test::ReadFile(file)});
  }
  const EmbeddedPack in_memory = EmbeddedPack::FromMemory(files);
  ASSERT_TRUE(in_memory.ok()) << in_memory.error();
  EXPECT_EQ(in_memory.revision(), EmbeddedPack::FromDisk(folder).revision());
}

TEST(EmbeddedTest, MistakesAreLocatedAndCloseTheClient) {
  const EmbeddedPack pack = EmbeddedPack::FromMemory(
      {{"pack.yaml", kGuards},
       {"old.yml", ""},
       {"more/flee.yaml", "behaviors:\n  flee: {when: helth < 5}\n"}});
  EXPECT_FALSE(pack.ok());
  ASSERT_EQ(pack.messages().size(), 2);
  const PackMessage& error = pack.messages()[0];
  EXPECT_EQ(error.file, "more/flee.yaml");
  EXPECT_EQ(std::pair(error.line, error.column), std::pair(2, 16));
  EXPECT_TRUE(error.is_error);
  EXPECT_THAT(error.message, HasSubstr("helth"));
  EXPECT_FALSE(pack.messages()[1].is_error);
  EXPECT_EQ(Refusal({.pack = pack}),
            Cat("more/flee.yaml:2:16: error: ", error.message));
}

TEST(EmbeddedTest, LongListOfErrorsIsCutShort) {
  std::string yaml = "format: 1\nbehaviors:\n";
  for (int i = 0; i < 13; ++i) yaml += Cat("  b", i, ": {when: no", i, "}\n");
  EXPECT_THAT(PackOf(yaml).error(), EndsWith("\nand 3 more"));
}

TEST(EmbeddedTest, MissingPackSaysSo) {
  EXPECT_THAT(Refusal({}), HasSubstr("no pack was loaded"));
  EXPECT_THAT(Refusal({.pack = EmbeddedPack::FromDisk("no/such")}),
              AllOf(StartsWith("no/such"), HasSubstr("cannot open")));
  EXPECT_THAT(EmbeddedPack::FromMemory({}).error(), HasSubstr("missing"));
}

TEST(EmbeddedTest, FileWithoutAPlaceOfItsOwnInThePackIsAnError) {
  for (const char* path :
       {"", ".", "/a.yaml", "a/../../b.yaml", "a/", "./pack.yaml"}) {
    EXPECT_THAT(
        EmbeddedPack::FromMemory({{"pack.yaml", kGuards}, {path, ""}}).error(),
        StartsWith(Cat(path, ":1:1: error: ")));
  }
}

TEST(EmbeddedTest, RequiredNameAndVersionAreHonoured) {
  const EmbeddedOptions guards{.pack = PackOf(kGuards)};
  EXPECT_EQ(
      Refusal(guards, {.pack_name = "Guards", .least_pack_version = "1.9"}),
      "");
  EXPECT_THAT(Refusal(guards, {.pack_name = "riot"}),
              AllOf(HasSubstr("'riot'"), HasSubstr("'guards'")));
  EXPECT_THAT(Refusal(guards, {.least_pack_version = "2"}),
              AllOf(HasSubstr("'2'"), HasSubstr("'1.10'")));
}

TEST(EmbeddedTest, DamagedCheckpointIsRefused) {
  EXPECT_THAT(Refusal({.pack = PackOf(kGuards)}, {.checkpoint = "WITS"}),
              HasSubstr("checkpoint"));
}

TEST(EmbeddedTest, PassedLimitNamesTheOptionToRaise) {
  const EmbeddedPack pack = PackOf(kGuards);
  EXPECT_EQ(Refusal({.pack = pack, .max_entities = 2}, {}, 2), "");
  EXPECT_THAT(Refusal({.pack = pack, .max_entities = 2}, {}, 3),
              EndsWith("raise max_entities"));
  EXPECT_THAT(Refusal({.pack = pack, .max_bytes = 1000}, {}, 10'000),
              EndsWith("raise max_bytes"));
}

TEST(EmbeddedTest, GamesRoundingModeChangesNothingAndIsKept) {
  const auto play = [](size_t threads) {
    Client client =
        Client::Embed({.pack = PackOf(kGuards), .threads = threads});
    return FirstAnswer(client);
  };
  const Decisions usual = play(1);
  ASSERT_EQ(usual.orders.size(), 1);
  for (const int mode : {FE_DOWNWARD, FE_UPWARD}) {
    std::fesetround(mode);
    const Decisions on_its_own = play(1);
    const Decisions on_the_games = play(0);
    EXPECT_EQ(std::fegetround(), mode);
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(on_its_own == usual);
    EXPECT_TRUE(on_the_games == usual);
  }
}

TEST(EmbeddedTest, WithNoThreadEachAnswerIsThereWhenItsCallReturns) {
  const EmbeddedPack pack = PackOf(kGuards);
  Client threaded = Client::Embed({.pack = pack});
  Client client = Client::Embed({.pack = pack, .threads = 0});
  EXPECT_EQ(client.state(), ConnectionState::kConnected);
  client.AddEntity(1, "guard");
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  Decisions decisions;
  ASSERT_TRUE(client.Poll(decisions));
  EXPECT_TRUE(decisions == FirstAnswer(threaded));

  std::string saved;
  std::string expected;
  client.RequestCheckpoint();
  ASSERT_TRUE(client.PollCheckpoint(saved));
  for (int i = 0; i < 100; ++i) threaded.RequestCheckpoint();
  ASSERT_TRUE(threaded.WaitForCheckpoint(expected, kForever));
  EXPECT_EQ(saved, expected);
}

TEST(EmbeddedTest, WithNoThreadAFailureClosesTheClientAtOnce) {
  Client client = Client::Embed({.threads = 0});
  EXPECT_EQ(client.Submit(0), SubmitResult::kClosed);
  client.RequestCheckpoint();
  EXPECT_THAT(client.error(), HasSubstr("no pack was loaded"));
  EXPECT_THAT(
      Refusal({.pack = PackOf(kGuards), .max_entities = 2, .threads = 0}, {},
              3),
      EndsWith("raise max_entities"));
}

TEST(EmbeddedTest, MatchesThatShareAPackAreIndependent) {
  const EmbeddedOptions guards{.pack = PackOf(kGuards)};
  std::vector<Client> clients;
  for (EntityId id = 1; id <= 8; ++id) {
    clients.push_back(Client::Embed(guards));
    clients.back().AddEntity(id, "guard");
    ASSERT_EQ(clients.back().Submit(0), SubmitResult::kQueued);
  }
  for (EntityId id = 1; id <= 8; ++id) {
    Decisions decisions;
    ASSERT_TRUE(clients[id - 1].Wait(decisions, kForever));
    ASSERT_EQ(decisions.orders.size(), 1);
    EXPECT_EQ(decisions.orders[0].id, id);
  }
}

}  // namespace
}  // namespace wits
