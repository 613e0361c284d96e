#include "wits/client.h"

#include <chrono>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "client_sdk/backend.h"
#include "core/base/random.h"
#include "core/base/text.h"

namespace wits {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr auto kForever = std::chrono::nanoseconds::max();

// Keeps the ticks that it is sent, and leaves the answering to the test.
class ManualBackend : public sdk::Backend {
 public:
  void Open(const MatchOptions&, sdk::Mailbox& mailbox) override {
    mailbox_ = &mailbox;
  }
  void Send(const Tick& tick) override { ticks_.push_back(tick); }
  void RequestCheckpoint() override {}

  sdk::Mailbox& mailbox() { return *mailbox_; }
  const Tick& tick(size_t index) const { return ticks_.at(index); }

 private:
  sdk::Mailbox* mailbox_ = nullptr;
  std::vector<Tick> ticks_;
};

class ClientTest : public ::testing::Test {
 protected:
  Client Start(MatchOptions match = {}) {
    auto backend = std::make_unique<ManualBackend>();
    backend_ = backend.get();
    return sdk::ClientFactory::Make(std::move(backend), std::move(match));
  }
  void Answer(double time) {
    Decisions answer{.time = time};
    backend_->mailbox().Deliver(answer);
  }

  ManualBackend* backend_ = nullptr;
  Decisions decisions_;
};

TEST_F(ClientTest, FactsTravelAsColumnsAndNamesTravelOnce) {
  Client client = Start();
  const Fact health = client.FactNamed("health");
  const Fact weapon = client.FactNamed("weapon");
  client.SetNumber(7, health, 40);
  client.SetNumber(9, health, 50);
  client.SetSymbol(9, weapon, client.SymbolNamed("smg"));
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  client.SetNumber(9, client.FactNamed("HEALTH"), 45);
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);

  const Tick& first = backend_->tick(0);
  EXPECT_THAT(first.names, ElementsAre("health", "smg", "weapon"));
  EXPECT_THAT(first.ids, ElementsAre(7, 9));
  ASSERT_EQ(first.columns.size(), 2);
  EXPECT_THAT(first.columns[0].rows, IsEmpty());
  EXPECT_THAT(first.columns[0].numbers, ElementsAre(40, 50));
  EXPECT_THAT(first.columns[1].rows, ElementsAre(1));
  EXPECT_THAT(first.columns[1].symbols, ElementsAre(1));

  const Tick& second = backend_->tick(1);
  EXPECT_THAT(second.names, IsEmpty());
  ASSERT_EQ(second.columns.size(), 1);
  EXPECT_EQ(second.columns[0].key, 0);
  EXPECT_THAT(second.columns[0].numbers, ElementsAre(45));
}

TEST_F(ClientTest, EachEntityIsListedOnceHoweverItsIdIsChosen) {
  Client client = Start();
  const Fact health = client.FactNamed("health");
  Random random(1);
  for (size_t tick = 0; tick < 8; ++tick) {
    std::vector<EntityId> written;
    for (int i = 0; i < 200; ++i) {
      written.push_back(1 + (random.Below(60) << random.Below(3) * 20));
      client.SetNumber(written.back(), health, 1);
    }
    ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
    Answer(1);
    const Tick& sent = backend_->tick(tick);
    std::vector<EntityId> read;
    for (const uint32_t row : sent.columns.at(0).rows)
      read.push_back(sent.ids.at(row));
    EXPECT_EQ(read, written);
    EXPECT_EQ(sent.ids.size(), std::set(written.begin(), written.end()).size());
  }
}

TEST_F(ClientTest, EverNewSymbolsStopJoiningTheStreamsNames) {
  Client client = Start();
  const Fact mood = client.FactNamed("mood");
  const Symbol calm = client.SymbolNamed("calm");
  for (EntityId id = 1; id <= 20'000; ++id) {
    client.SetSymbol(id, mood,
                     id % 2 == 1 ? calm : client.SymbolNamed(Cat("s", id)));
  }
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);

  const Tick& tick = backend_->tick(0);
  EXPECT_LT(tick.names.size(), 2'100);
  ASSERT_EQ(tick.columns.size(), 2);
  const std::vector<Value>& texts = tick.columns[1].values;
  EXPECT_EQ(tick.columns[0].symbols.size() + texts.size(), 20'000);
  EXPECT_EQ(texts.at(texts.size() - 2), Value("calm"));
  EXPECT_EQ(texts.back(), Value("s20000"));
}

TEST_F(ClientTest, GroupMayBeSetBeforeItsEntityIsAdded) {
  Client client = Start();
  client.SetGroup(7, "first");
  client.SetGroup(8, "old");
  client.SetGroup(7, "second");
  client.AddEntity(7, "guard");
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  const std::vector<EntityUpdate>& updates = backend_->tick(0).entities;
  ASSERT_EQ(updates.size(), 2);
  EXPECT_EQ(updates[0].group, "old");
  EXPECT_EQ(updates[1].archetype, "guard");
  EXPECT_EQ(updates[1].group, "second");
}

TEST_F(ClientTest, RemovalDropsOnlyWhatCameBeforeItAboutThatEntity) {
  Client client = Start();
  const Fact health = client.FactNamed("health");
  const auto describe = [&](EntityId id, const std::string& tag, int number) {
    client.AddEntity(id, tag);
    client.SetNumber(id, health, static_cast<float>(number));
    client.AddEvent({.id = id, .name = tag});
    client.AddReport({.id = id, .order = static_cast<uint32_t>(number)});
    client.AddContext({.id = id, .name = tag});
    client.RequestSpawn({.id = id, .arena = tag});
  };
  describe(7, "old", 1);
  describe(8, "other", 2);
  client.Remove(7);
  describe(7, "new", 3);
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);

  const Tick& tick = backend_->tick(0);
  const auto kept = [](auto member) {
    return ElementsAre(Field(member, "other"), Field(member, "new"));
  };
  EXPECT_THAT(tick.removed, ElementsAre(7));
  EXPECT_THAT(tick.columns.at(0).numbers, ElementsAre(2, 3));
  EXPECT_THAT(tick.entities, kept(&EntityUpdate::archetype));
  EXPECT_THAT(tick.events, kept(&Event::name));
  EXPECT_THAT(tick.contexts, kept(&Context::name));
  EXPECT_THAT(tick.spawns, kept(&SpawnRequest::arena));
  EXPECT_THAT(tick.reports,
              ElementsAre(Field(&Report::order, 2), Field(&Report::order, 3)));
}

TEST_F(ClientTest, RefusedTickGoesWithTheNextSubmit) {
  Client client = Start({.max_pending_ticks = 1});
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  client.AddEvent({.id = 7, .name = "first"});
  EXPECT_EQ(client.Submit(1), SubmitResult::kFull);
  Answer(0);
  EXPECT_EQ(client.Submit(1), SubmitResult::kFull) << "it was not polled yet";
  ASSERT_TRUE(client.Poll(decisions_));
  client.AddEvent({.id = 7, .name = "second"});
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);
  EXPECT_THAT(
      backend_->tick(1).events,
      ElementsAre(Field(&Event::name, "first"), Field(&Event::name, "second")));
}

TEST_F(ClientTest, TickLargerThanTheByteLimitGoesAlone) {
  Client client = Start({.max_pending_bytes = 1000});
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  client.SetValue(7, client.FactNamed("story"), std::string(2000, 'a'));
  EXPECT_EQ(client.Submit(1), SubmitResult::kFull);
  EXPECT_EQ(client.Submit(1), SubmitResult::kFull);
  Answer(0);
  ASSERT_TRUE(client.Poll(decisions_));
  EXPECT_EQ(client.Submit(1), SubmitResult::kQueued);
}

TEST_F(ClientTest, GameThatOutrunsASilentServerIsClosedAtTheByteLimit) {
  Client client = Start({.max_pending_bytes = 1600});
  const Fact x = client.FactNamed("x");
  int ticks = 0;
  do {
    client.SetNumber(7, x, 1);
  } while (client.Submit(ticks) != SubmitResult::kClosed && ++ticks < 1000);
  // 100 facts fit the queue, and as many again the refused tick.
  EXPECT_NEAR(ticks, 200, 5);
  EXPECT_THAT(client.error(), HasSubstr("max_pending_bytes"));
}

TEST_F(ClientTest, AnswersThatArrivedBeforeAFailureAreStillReturned) {
  Client client = Start();
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);
  EXPECT_FALSE(client.Poll(decisions_));
  Answer(1);
  backend_->mailbox().Close("it broke");

  EXPECT_EQ(client.state(), ConnectionState::kClosed);
  EXPECT_EQ(client.error(), "it broke");
  EXPECT_EQ(client.Submit(3), SubmitResult::kClosed);
  ASSERT_TRUE(client.Wait(decisions_, kForever));
  EXPECT_EQ(decisions_.time, 1);
  EXPECT_FALSE(client.Wait(decisions_, kForever));
}

TEST_F(ClientTest, AnswerToNoTickClosesTheClient) {
  Client client = Start();
  Answer(0);
  EXPECT_FALSE(client.Poll(decisions_));
  EXPECT_THAT(client.error(), HasSubstr("more decisions"));
}

TEST_F(ClientTest, UnassignedHandleClosesTheClient) {
  Client client = Start();
  client.SetNumber(7, Fact{}, 1);
  EXPECT_EQ(client.Submit(0), SubmitResult::kClosed);
  EXPECT_THAT(client.error(), HasSubstr("FactNamed"));

  client = Start();
  client.SetSymbol(7, client.FactNamed("weapon"), Symbol{});
  EXPECT_EQ(client.Submit(0), SubmitResult::kClosed);
}

TEST_F(ClientTest, HandleOfAnotherClientNeverSetsTheWrongFact) {
  const Fact health = Start().FactNamed("health");
  Client client = Start();
  client.FactNamed("ammo");
  client.SetNumber(7, health, 1);
  EXPECT_EQ(client.Submit(0), SubmitResult::kClosed);
  EXPECT_THAT(client.error(), HasSubstr("FactNamed"));
}

TEST_F(ClientTest, RoundTripLeavesOutTheWaitToBePolled) {
  using Clock = std::chrono::steady_clock;
  Client client = Start();
  const Clock::time_point before = Clock::now();
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  Answer(0);
  const auto most = Clock::now() - before;
  EXPECT_EQ(client.round_trip().count(), 0);
  ASSERT_TRUE(client.Poll(decisions_));
  EXPECT_GT(client.round_trip().count(), 0);
  EXPECT_LE(client.round_trip(), most);
}

TEST_F(ClientTest, OnlyTheLatestCheckpointRequestIsAnswered) {
  Client client = Start();
  client.RequestCheckpoint();
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  client.RequestCheckpoint();
  std::string checkpoint;
  backend_->mailbox().DeliverCheckpoint("before");
  EXPECT_FALSE(client.PollCheckpoint(checkpoint));
  backend_->mailbox().DeliverCheckpoint("after");
  ASSERT_TRUE(client.PollCheckpoint(checkpoint));
  EXPECT_EQ(checkpoint, "after");
  EXPECT_FALSE(client.PollCheckpoint(checkpoint));
}

TEST_F(ClientTest, TicksPastTheBoundMergeAndKeepWhatHappened) {
  Client client = Start({.max_pending_ticks = 1, .merge_ticks = true});
  const Fact health = client.FactNamed("health");
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  for (uint32_t n = 1; n <= 3; ++n) {
    client.SetNumber(7, health, static_cast<float>(n));
    client.AddEvent({.id = 7, .name = Cat("event", n)});
    client.AddReport({.id = 7, .order = n});
    client.Remove(100 + n);
    ASSERT_EQ(client.Submit(n),
              n == 1 ? SubmitResult::kQueued : SubmitResult::kMerged);
  }
  EXPECT_EQ(client.pending_ticks(), 2);
  Answer(0);
  ASSERT_TRUE(client.Poll(decisions_));

  const Tick& tick = backend_->tick(1);
  EXPECT_EQ(tick.time, 3);
  EXPECT_EQ(tick.columns.at(0).numbers.back(), 3);
  EXPECT_THAT(tick.events, ElementsAre(Field(&Event::name, "event1"),
                                       Field(&Event::name, "event2"),
                                       Field(&Event::name, "event3")));
  EXPECT_EQ(tick.reports.size(), 3);
  EXPECT_THAT(tick.removed, ElementsAre(101, 102, 103));
}

TEST_F(ClientTest, LastWordsAreNotMergedWithTheSpeakersRemoval) {
  Client client = Start({.max_pending_ticks = 1, .merge_ticks = true});
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  client.AddEvent({.id = 7, .name = "dying"});
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  client.Remove(7);
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);
  client.RequestCheckpoint();  // Sends the tick that was held.
  EXPECT_EQ(backend_->tick(1).events.size(), 1);
  EXPECT_THAT(backend_->tick(2).removed, ElementsAre(7));
}

TEST_F(ClientTest, MergedSnapshotsStaySmallHoweverLongTheServerIsSilent) {
  Client client = Start({.max_pending_ticks = 1,
                         .max_pending_bytes = 100'000,
                         .merge_ticks = true});
  const Fact x = client.FactNamed("x");
  const Fact note = client.FactNamed("note");
  for (int time = 0; time < 2000; ++time) {
    for (EntityId id = 1; id <= 20; ++id) {
      client.AddEntity(id, "guard");
      client.SetNumber(id, x, static_cast<float>(time));
      client.SetValue(id, note, std::string(100, 'n'));
    }
    client.SetWorld(x, 1.0);
    ASSERT_EQ(client.Submit(time),
              time < 2 ? SubmitResult::kQueued : SubmitResult::kMerged);
  }
  client.RequestCheckpoint();
  const Tick& tick = backend_->tick(1);
  EXPECT_LE(tick.entities.size(), 60);
  EXPECT_EQ(tick.columns.at(0).numbers.back(), 1999);
}

TEST_F(ClientTest, MergedEventsAreBoundedToo) {
  Client client = Start({.max_pending_ticks = 1,
                         .max_pending_bytes = 10'000,
                         .merge_ticks = true});
  int ticks = 0;
  do {
    client.AddEvent({.id = 7, .name = std::string(1000, 'e')});
  } while (client.Submit(ticks) != SubmitResult::kClosed && ++ticks < 1000);
  EXPECT_LT(ticks, 35);
  EXPECT_THAT(client.error(), HasSubstr("max_pending_bytes"));
}

TEST_F(ClientTest, DecisionAgeCountsFromTheSubmitOfTheNewestAnsweredTick) {
  using Clock = std::chrono::steady_clock;
  Client client = Start();
  ASSERT_EQ(client.Submit(0), SubmitResult::kQueued);
  const Clock::time_point between = Clock::now();
  ASSERT_EQ(client.Submit(1), SubmitResult::kQueued);
  Answer(0);
  Answer(1);
  ASSERT_TRUE(client.Poll(decisions_));
  const auto least = Clock::now() - between;
  EXPECT_GE(client.decision_age(), least);
  ASSERT_TRUE(client.Poll(decisions_));
  const auto age = client.decision_age();
  EXPECT_LE(age, Clock::now() - between);
}

}  // namespace
}  // namespace wits
