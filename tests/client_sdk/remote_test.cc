#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/client_sdk/fake_server.h"
#include "wits/client.h"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr auto kForever = std::chrono::nanoseconds::max();

// Holds a loopback port without listening on it.
class ClosedPort {
 public:
  ClosedPort() {
    auto* address = reinterpret_cast<sockaddr*>(&address_);
    socklen_t size = sizeof(address_);
    EXPECT_EQ(bind(socket_, address, size), 0);
    EXPECT_EQ(getsockname(socket_, address, &size), 0);
  }
  ~ClosedPort() { close(socket_); }

  std::string address() const {
    return Cat("127.0.0.1:", ntohs(address_.sin_port));
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address_{.sin_family = AF_INET,
                       .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

grpc::Status Lost() { return {grpc::UNAVAILABLE, "lost"}; }

grpc::Status PlayOn(Stream& stream) {
  FakeSession{stream}.PlayUntil();
  return grpc::Status::OK;
}

RemoteOptions Both(const FakeServer& first, const FakeServer& second) {
  RemoteOptions remote = first.remote();
  remote.address += Cat(", ", second.remote().address);
  return remote;
}

void SubmitTicks(Client& client, int count) {
  for (int time = 0; time < count; ++time) {
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued) << client.error();
  }
}

// Expects each tick to be answered once, by a session that had all before it.
// Returns the notices.
std::vector<std::string> ExpectUnbrokenMatch(Client& client, int ticks) {
  std::vector<std::string> notices;
  std::string state;
  Decisions decisions;
  for (int time = 0; time < ticks && client.Wait(decisions, kForever); ++time) {
    state += Cat(time, ";");
    EXPECT_EQ(decisions.orders.at(0).job, state);
    for (const Notice& each : decisions.notices) {
      notices.push_back(each.message);
    }
  }
  EXPECT_EQ(client.pending_ticks(), 0);
  EXPECT_EQ(client.error(), "");
  return notices;
}

std::string AwaitError(Client& client) {
  Decisions decisions;
  while (client.Wait(decisions, kForever)) {
  }
  return client.error();
}

// Takes a hello from a server's thread to the test's.
class SeenHello {
 public:
  void Set(const v1::Hello& hello) {
    const std::lock_guard lock(mutex_);
    hello_ = hello;
  }
  v1::Hello Get() {
    const std::lock_guard lock(mutex_);
    return hello_;
  }

 private:
  std::mutex mutex_;
  v1::Hello hello_;
};

TEST(RemoteTest, BacklogLargerThanTheSocketBuffersIsAnsweredInOrder) {
  const FakeServer server([](Stream& stream) {
    FakeSession session(stream);
    session.padding.assign(64 << 10, 'r');
    session.PlayUntil();
    return grpc::Status::OK;
  });
  Client client = Client::Connect(server.remote());
  const Fact story = client.FactNamed("story");
  for (int time = 0; time < 256; ++time) {
    client.SetValue(7, story, std::string(64 << 10, 's'));
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
  }
  ExpectUnbrokenMatch(client, 256);
  EXPECT_EQ(client.state(), ConnectionState::kConnected);
}

TEST(RemoteTest, MatchesOnManyThreadsComeAndGoWithoutMixingTheirAnswers) {
  const FakeServer server(PlayOn);
  std::vector<std::jthread> games(4);
  for (std::jthread& game : games) {
    game = std::jthread([&] {
      for (int match = 0; match < 10; ++match) {
        Client client = Client::Connect(server.remote());
        SubmitTicks(client, 30);
        // The others are destroyed with ticks on their way.
        if (match % 2 == 0) ExpectUnbrokenMatch(client, 30);
      }
    });
  }
}

TEST(RemoteTest, HelloCarriesTheMatchsOptionsAndACheckpointComesBack) {
  SeenHello seen;
  const FakeServer server([&](Stream& stream) {
    FakeSession session(stream);
    seen.Set(session.hello);
    session.PlayUntil();
    return grpc::Status::OK;
  });
  const std::string bytes("\xFF\0saved", 7);
  Client client = Client::Connect(server.remote(), {.seed = 42,
                                                    .checkpoint = bytes,
                                                    .pack_name = "riot",
                                                    .least_pack_version = "3"});
  client.RequestCheckpoint();
  std::string checkpoint;
  ASSERT_TRUE(client.WaitForCheckpoint(checkpoint, kForever)) << client.error();
  EXPECT_EQ(checkpoint, bytes);
  const v1::Hello hello = seen.Get();
  EXPECT_EQ(Cat(hello.seed(), " ", hello.pack(), " ", hello.version()),
            "42 riot 3");
}

// The hello that the next replica gets, once `play` has had the first.
v1::Hello HelloAfter(const std::function<void(FakeSession&)>& play) {
  const FakeServer first([&](Stream& stream) {
    FakeSession session(stream);
    play(session);
    return Lost();
  });
  SeenHello seen;
  const FakeServer second([&](Stream& stream) {
    FakeSession session(stream);
    seen.Set(session.hello);
    session.PlayUntil();
    return grpc::Status::OK;
  });
  Client client = Client::Connect(Both(first, second));
  for (int time = 0; time < 8; ++time) {
    client.SetBool(7, client.FactNamed(Cat("fact", time)), true);
    EXPECT_EQ(client.Submit(time), SubmitResult::kQueued);
  }
  EXPECT_THAT(ExpectUnbrokenMatch(client, 8), IsEmpty());
  return seen.Get();
}

TEST(RemoteTest, CheckpointInPartsCoversOnlyTheTicksBeforeItsFirst) {
  const v1::Hello hello = HelloAfter([](FakeSession& session) {
    session.PlayUntil(2);
    session.SendPart("0;1;", 2, 0, 3);
    session.PlayUntil(5);
    session.SendPart("0;1;", 2, 3, 1);
    session.PlayUntil(6);
  });
  EXPECT_TRUE(hello.takes_parts());
  EXPECT_EQ(hello.checkpoint(), "0;1;");
  EXPECT_THAT(hello.names(), ElementsAre("fact0", "fact1"));
}

TEST(RemoteTest, PartsThatAreCutShortAreForgotten) {
  const v1::Hello hello = HelloAfter([](FakeSession& session) {
    session.PlayUntil(2);
    session.SendPart("0;1;", 2, 0, 3);
    session.PlayUntil(3);
    session.SendCheckpoint();
    session.PlayUntil(4);
    session.SendPart("0;1;2;3;", 4, 0, 4);
  });
  EXPECT_EQ(hello.checkpoint(), "0;1;2;");
}

TEST(RemoteTest, PartThatFitsNoCheckpointClosesTheClient) {
  for (const auto& [ticks, offset] : {std::pair(2, 1), std::pair(3, 0)}) {
    const FakeServer server([ticks = ticks, offset = offset](Stream& stream) {
      FakeSession session(stream);
      session.PlayUntil(2);
      session.SendPart("0;1;", ticks, offset, 3);
      session.PlayUntil();
      return grpc::Status::OK;
    });
    Client client = Client::Connect(server.remote());
    SubmitTicks(client, 3);
    EXPECT_THAT(AwaitError(client), HasSubstr("fits no checkpoint"));
  }
}

TEST(RemoteTest, NextReplicaGetsTheCheckpointItsNamesAndTheTicksSince) {
  const FakeServer first([](Stream& stream) {
    FakeSession session(stream);
    session.PlayUntil(3);
    session.SendCheckpoint();
    return Lost();
  });
  SeenHello seen;
  const FakeServer second([&](Stream& stream) {
    FakeSession session(stream);
    seen.Set(session.hello);
    session.PlayUntil();
    return grpc::Status::OK;
  });
  Client client = Client::Connect(Both(first, second));
  for (int time = 0; time < 6; ++time) {
    client.SetBool(7, client.FactNamed(Cat("fact", time)), true);
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
  }
  EXPECT_THAT(ExpectUnbrokenMatch(client, 6), IsEmpty());
  const v1::Hello hello = seen.Get();
  EXPECT_EQ(hello.checkpoint(), "0;1;2;");
  EXPECT_THAT(hello.names(), ElementsAre("fact0", "fact1", "fact2"));
  const ConnectionInfo connection = client.connection();
  EXPECT_EQ(connection.address, second.remote().address);
  EXPECT_THAT(connection.last_failure, HasSubstr("lost"));
  EXPECT_GE(connection.resumes, 1);
  EXPECT_EQ(connection.inexact_resumes, 0);
}

TEST(RemoteTest, MatchSurvivesAnyNumberOfLossesWhileItGetsFurther) {
  std::atomic<int> streams = 0;
  const FakeServer server([&](Stream& stream) {
    FakeSession session(stream);
    const int number = ++streams;
    session.PlayUntil(number * 5);
    if (number % 3 == 0) session.SendCheckpoint();
    return Lost();
  });
  Client client = Client::Connect(server.remote());
  SubmitTicks(client, 100);
  ExpectUnbrokenMatch(client, 100);
  EXPECT_GE(streams, 20);
}

TEST(RemoteTest, SaveThatALostReplicaOwedIsAnsweredAtItsOwnTick) {
  const FakeServer first([](Stream& stream) {
    FakeSession{stream}.PlayUntil(1);
    return Lost();
  });
  const FakeServer second(PlayOn);
  Client client = Client::Connect(Both(first, second));
  SubmitTicks(client, 2);
  client.RequestCheckpoint();
  ASSERT_EQ(client.Submit(2), SubmitResult::kQueued);
  std::string checkpoint;
  ASSERT_TRUE(client.WaitForCheckpoint(checkpoint, kForever)) << client.error();
  EXPECT_EQ(checkpoint, "0;1;");
  ExpectUnbrokenMatch(client, 3);
}

TEST(RemoteTest, MoveToAnotherRevisionIsSaidOnce) {
  const FakeServer first([](Stream& stream) {
    FakeSession(stream, "old").PlayUntil(2);
    return Lost();
  });
  const FakeServer second(PlayOn);
  Client client = Client::Connect(Both(first, second));
  SubmitTicks(client, 5);
  EXPECT_THAT(ExpectUnbrokenMatch(client, 5),
              ElementsAre(AllOf(HasSubstr("old"), HasSubstr("r1"),
                                HasSubstr("by name"))));
  EXPECT_EQ(client.connection().inexact_resumes, 1);
}

TEST(RemoteTest, ReloadWithinAReplayStartsOneThatIsToldTheAnswers) {
  for (const bool checkpoints : {false, true}) {
    std::atomic<int> streams = 0;
    std::promise<std::string> told;
    const FakeServer server([&](Stream& stream) {
      const int number = ++streams;
      FakeSession session(stream, number < 3 ? "old" : "new");
      session.PlayUntil(number == 2 ? 1 : 3);
      if (number == 1) return Lost();
      session.Reload("new");
      if (number == 2 && checkpoints) session.SendCheckpoint();
      if (number == 3) told.set_value(session.heard);
      session.PlayUntil();
      return grpc::Status::OK;
    });
    Client client = Client::Connect(server.remote());
    SubmitTicks(client, 5);
    ExpectUnbrokenMatch(client, 5);
    ASSERT_EQ(streams, 3);
    EXPECT_EQ(told.get_future().get(),
              checkpoints ? "0;1; 0;1;2; " : "0; 0;1; 0;1;2; ");
  }
}

TEST(RemoteTest, TickThatBringsDownThreeReplicasIsNotSentToAFourth) {
  std::atomic<int> streams = 0;
  const FakeServer server([&](Stream& stream) {
    ++streams;
    FakeSession{stream}.PlayUntil(4);
    return Lost();
  });
  Client client = Client::Connect(server.remote());
  SubmitTicks(client, 5);
  EXPECT_THAT(AwaitError(client),
              AllOf(HasSubstr("3 replicas"), HasSubstr("tick 5")));
  EXPECT_EQ(streams, 3);
}

TEST(RemoteTest, ReplicaThatAnswersPingsButNoTickIsLeft) {
  const FakeServer first([](Stream& stream) {
    FakeSession{stream}.PlayUntil(2);
    for (v1::PlayRequest ignored; stream.Read(&ignored);) {
    }
    return grpc::Status::OK;
  });
  const FakeServer second(PlayOn);
  RemoteOptions remote = Both(first, second);
  remote.answer_timeout = std::chrono::seconds(1);
  Client client = Client::Connect(remote);
  SubmitTicks(client, 5);
  ExpectUnbrokenMatch(client, 5);
  EXPECT_THAT(client.connection().last_failure, HasSubstr("answer_timeout"));
}

TEST(RemoteTest, ReplayIsKeptShortByAskingForCheckpointsThatTheGameNeverSees) {
  std::promise<int> saves;
  const FakeServer server([&](Stream& stream) {
    FakeSession session(stream);
    session.PlayUntil();
    saves.set_value(session.saves);
    return grpc::Status::OK;
  });
  {
    RemoteOptions remote = server.remote();
    remote.max_replay_bytes = 100'000;
    Client client = Client::Connect(remote);
    for (int time = 0; time < 101; ++time) {
      client.SetWorld(client.FactNamed("story"), std::string(10'000, 's'));
      ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
    }
    ExpectUnbrokenMatch(client, 101);
    std::string checkpoint;
    EXPECT_FALSE(client.PollCheckpoint(checkpoint));
  }
  EXPECT_EQ(saves.get_future().get(), 10);
}

TEST(RemoteTest, FullReplicaIsPassedOverAndNamedIfThereIsNoOther) {
  const FakeServer full([](Stream&) {
    return grpc::Status(grpc::RESOURCE_EXHAUSTED, "raise --max-sessions");
  });
  const FakeServer free(PlayOn);
  Client client = Client::Connect(Both(full, free));
  SubmitTicks(client, 2);
  ExpectUnbrokenMatch(client, 2);

  client = Client::Connect(full.remote());
  EXPECT_THAT(AwaitError(client), AllOf(HasSubstr("raise --max-sessions"),
                                        HasSubstr("RESOURCE_EXHAUSTED")));
}

TEST(RemoteTest, PassedLimitEndsTheMatchWithoutAReplay) {
  std::atomic<int> streams = 0;
  const FakeServer server([&](Stream& stream) {
    ++streams;
    FakeSession{stream}.PlayUntil(1);
    return grpc::Status(grpc::RESOURCE_EXHAUSTED, "raise --max-entities");
  });
  Client client = Client::Connect(server.remote());
  SubmitTicks(client, 2);
  EXPECT_THAT(AwaitError(client), HasSubstr("raise --max-entities"));
  EXPECT_EQ(streams, 1);
}

TEST(RemoteTest, CheckpointOfTicksNeverSentIsNotBelieved) {
  const FakeServer server([](Stream& stream) {
    FakeSession session(stream);
    v1::PlayResponse reply;
    reply.mutable_checkpoint()->set_data("from the future");
    reply.mutable_checkpoint()->set_ticks(9);
    stream.Write(reply);
    session.PlayUntil();
    return grpc::Status::OK;
  });
  Client client = Client::Connect(server.remote());
  client.RequestCheckpoint();
  EXPECT_THAT(AwaitError(client), HasSubstr("not of the ticks answered"));
}

TEST(RemoteTest, MatchWaitsForAReplicaUntilTheReconnectTimeout) {
  std::atomic<int> streams = 0;
  const FakeServer server([&](Stream& stream) {
    if (++streams == 1) FakeSession{stream}.PlayUntil(0);
    return Lost();
  });
  RemoteOptions remote = server.remote();
  Client client = Client::Connect(remote);
  SubmitTicks(client, 1);
  while (streams < 5) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(client.state(), ConnectionState::kReconnecting);
  EXPECT_EQ(client.Submit(1), SubmitResult::kQueued);

  const FakeServer other([](Stream& stream) {
    const FakeSession session(stream);
    return Lost();
  });
  remote = other.remote();
  remote.reconnect_timeout = {};
  client = Client::Connect(remote);
  EXPECT_THAT(AwaitError(client), HasSubstr("no server took the match over"));
}

TEST(RemoteTest, UnusableOptionsCloseTheClientWithoutQuotingASecret) {
  const ClosedPort port;
  const auto error = [](const RemoteOptions& remote) {
    Client client = Client::Connect(remote);
    return AwaitError(client);
  };
  EXPECT_THAT(error({.address = "no-port"}), HasSubstr("'no-port' is not"));
  EXPECT_THAT(error({.address = port.address() + ","}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(error({.address = port.address(), .token = "hush\nhush"}),
              AllOf(HasSubstr("token"), Not(HasSubstr("hush"))));
  EXPECT_THAT(error({.address = port.address(), .tls = {.key = "hush"}}),
              AllOf(HasSubstr("tls.certificate"), Not(HasSubstr("hush"))));
  EXPECT_THAT(error({.address = port.address(),
                     .connect_timeout = std::chrono::milliseconds(50),
                     .tls = {.ca = "a", .certificate = "b", .key = "hush"}}),
              AllOf(HasSubstr("cannot connect"), Not(HasSubstr("hush"))));
}

TEST(RemoteTest, AbsentServerClosesTheClientAndIsNamed) {
  const ClosedPort port;
  Client client =
      Client::Connect({.address = port.address(),
                       .connect_timeout = std::chrono::milliseconds(50)});
  Decisions decisions;
  EXPECT_FALSE(client.Wait(decisions, kForever));
  EXPECT_THAT(client.error(), HasSubstr(port.address()));
}

TEST(RemoteTest, ClientThatIsStillConnectingQueuesTicksAndCanBeDestroyed) {
  const ClosedPort port;
  Client client = Client::Connect(
      {.address = port.address(), .connect_timeout = std::chrono::hours(1)});
  EXPECT_EQ(client.Submit(0), SubmitResult::kQueued);
  EXPECT_EQ(client.state(), ConnectionState::kConnecting);
}

}  // namespace
}  // namespace wits::test
