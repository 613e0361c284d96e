// What a game in an editor uses: Reload, Explain, and a match's name and file.
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/client_sdk/fake_server.h"
#include "tests/support/reference.h"
#include "wits/client.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr auto kForever = std::chrono::nanoseconds::max();

EmbeddedPack Guards(int nerve = 20, const std::string& name = "guards") {
  return EmbeddedPack::FromMemory(
      {{"pack.yaml",
        Cat("format: 1\nname: ", name, "\nfacts: {health: {default: 40}}\n",
            "behaviors: {patrol: {}, flee: {weight: 2, when: health < ", nerve,
            "}}\narchetypes: {guard: {behaviors: [patrol, flee]}}\n")}});
}

Decisions Next(Client& client) {
  Decisions decisions;
  EXPECT_TRUE(client.Wait(decisions, kForever)) << client.error();
  return decisions;
}

Decisions Decide(Client& client, double time) {
  EXPECT_EQ(client.Submit(time), SubmitResult::kQueued) << client.error();
  return Next(client);
}

// Why a match closes without answering a tick.
std::string Refusal(Client client) {
  std::ignore = client.Submit(0);
  Decisions decisions;
  EXPECT_FALSE(client.Wait(decisions, kForever));
  return client.error();
}

auto Does(const char* job) { return ElementsAre(Field(&Order::job, job)); }

// The parameter is EmbeddedOptions::threads.
class EditorTest : public ::testing::TestWithParam<size_t> {
 protected:
  ~EditorTest() override { std::filesystem::remove(file_); }

  static Client Embed(MatchOptions match = {}) {
    Client client = Client::Embed({.pack = Guards(), .threads = GetParam()},
                                  std::move(match));
    client.AddEntity(1, "guard");
    return client;
  }

  const std::string file_ = Cat(::testing::TempDir(), "editor", getpid());
};
INSTANTIATE_TEST_SUITE_P(Threads, EditorTest, ::testing::Values(0, 1));

TEST_P(EditorTest, ReloadComesAfterTheTicksSubmittedAndKeepsTheMatch) {
  Client client = Embed();
  for (int time = 0; time < 50; ++time) {
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
  }
  const EmbeddedPack timid = Guards(60);
  ASSERT_EQ(client.Reload(timid), "");
  const std::string before = Guards().revision();
  for (int time = 0; time < 50; ++time) {
    EXPECT_EQ(Next(client).revision, before);
  }
  const Decisions after = Decide(client, 50);
  EXPECT_EQ(after.revision, timid.revision());
  ASSERT_THAT(after.orders, Does("flee"));
  EXPECT_EQ(after.orders[0].order, 2);
}

TEST_P(EditorTest, ReloadComesAfterATickThatIsHeldForMerging) {
  Client client = Embed({.max_pending_ticks = 1, .merge_ticks = true});
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  ASSERT_EQ(client.Submit(2), SubmitResult::kMerged);
  ASSERT_EQ(client.Reload(Guards(60)), "");
  EXPECT_THAT(Next(client).orders, Does("patrol"));
  EXPECT_THAT(Next(client).orders, IsEmpty());
  EXPECT_THAT(Decide(client, 3).orders, Does("flee"));
}

TEST_P(EditorTest, RefusedReloadGivesTheCauseAndLeavesTheMatch) {
  Client client = Embed({.pack_name = "guards"});
  const std::string revision = Decide(client, 0).revision;
  EXPECT_THAT(client.Reload(Guards(60, "cooks")), HasSubstr("'cooks'"));
  EXPECT_THAT(client.Reload(EmbeddedPack::FromMemory({{"pack.yaml", "["}})),
              HasSubstr("pack.yaml:1:"));
  const Decisions after = Decide(client, 1);
  EXPECT_EQ(after.revision, revision);
  EXPECT_THAT(after.orders, IsEmpty());
}

TEST_P(EditorTest, ReloadOfAClosedMatchSaysWhyItClosed) {
  Client client = Embed({.checkpoint = "WITS"});
  std::ignore = client.Submit(0);
  EXPECT_THAT(client.Reload(Guards()), HasSubstr("checkpoint"));
}

TEST_P(EditorTest, ExplanationsComeWithTheTickThatAsked) {
  Client client = Embed();
  client.Explain(1);
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  client.Explain(1, "flee");
  client.Explain(1, "fle");
  client.Explain(1, "flee");
  client.Explain(9);
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);

  Next(client);
  EXPECT_THAT(client.explanations(),
              ElementsAre(AllOf(Field(&Explained::text, HasSubstr("patrol")),
                                Field(&Explained::json, HasSubstr("patrol")))));
  Next(client);
  EXPECT_THAT(client.explanations(), IsEmpty());
  Next(client);
  EXPECT_THAT(
      client.explanations(),
      ElementsAre(Field(&Explained::json, HasSubstr(R"("why_not")")),
                  Field(&Explained::error, HasSubstr("did you mean 'flee'")),
                  Field(&Explained::error, "there is no entity 9")));
}

TEST_P(EditorTest, MergedTickAnswersTheLastSixteenQuestions) {
  Client client = Embed({.max_pending_ticks = 1, .merge_ticks = true});
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  for (EntityId id = 1; id <= 20; ++id) {
    client.Explain(id);
    ASSERT_NE(client.Submit(1), SubmitResult::kFull);
  }
  Next(client);
  Next(client);
  ASSERT_EQ(client.explanations().size(), 16);
  EXPECT_EQ(client.explanations().front().id, 5);
}

TEST_P(EditorTest, BadNameIsRefusedWithTheCause) {
  EXPECT_THAT(Refusal(Embed({.name = std::string(101, 'n')})),
              HasSubstr("101 bytes"));
  EXPECT_THAT(Refusal(Embed({.name = "caf\xE9"})), HasSubstr("not UTF-8"));
  for (const char* name : {"a\nb", "\x1B[2J", "a\xC2\x85"}) {
    EXPECT_THAT(Refusal(Embed({.name = name})), HasSubstr("control"));
  }
  EXPECT_EQ(Embed({.name = "Château 7"}).connection().match, "Château 7");
}

TEST_P(EditorTest, FileThatCannotBeMadeClosesTheClientBeforeAnyAnswer) {
  EXPECT_THAT(Refusal(Embed({.record = "no/such/folder"})),
              HasSubstr("cannot record to no/such/folder"));
  EXPECT_THAT(Refusal(Embed({.record = "caf\xE9"})), HasSubstr("not UTF-8"));
  std::ofstream(file_) << "a saved game";
  EXPECT_THAT(Refusal(Embed({.record = file_})), HasSubstr("not a recording"));
  EXPECT_EQ(ReadFile(file_), "a saved game");
}

TEST(RemoteEditorTest, OlderServerPlaysButNeitherExplainsNorSharesItsPack) {
  const FakeServer server([](Stream& stream) {
    FakeSession{stream}.PlayUntil();
    return grpc::Status::OK;
  });
  Client client = Client::Connect(server.remote(), {.name = "finals"});
  client.Explain(1);
  EXPECT_THAT(Decide(client, 0).orders, Does("0;"));
  EXPECT_THAT(client.explanations(),
              ElementsAre(Field(&Explained::error, HasSubstr("too old"))));
  EXPECT_EQ(client.connection().match, "finals");
  EXPECT_THAT(client.Reload(Guards()), HasSubstr("reloads its own pack"));
  EXPECT_THAT(
      Refusal(Client::Connect(server.remote(), {.record = "unmade"})),
      AllOf(HasSubstr("cannot record to unmade"), HasSubstr("too old")));
}

TEST(RemoteEditorTest, QuestionThatLosesEveryServerIsGivenUpAndTheMatchIsNot) {
  const FakeServer server([](Stream& stream) {
    const FakeSession session(stream);
    v1::PlayRequest request;
    while (stream.Read(&request) && request.questions().empty()) {
      v1::PlayResponse reply;
      reply.mutable_decisions()->set_revision("r1");
      stream.Write(reply);
    }
    return grpc::Status(grpc::UNAVAILABLE, "lost");
  });
  Client client = Client::Connect(server.remote());
  client.Explain(1, "flee");
  Decide(client, 0);
  EXPECT_THAT(client.explanations(),
              ElementsAre(Field(&Explained::error, HasSubstr("were lost"))));
  EXPECT_EQ(client.error(), "");
}

}  // namespace
}  // namespace wits::test
