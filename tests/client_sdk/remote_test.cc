#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "wits/client.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Stream = grpc::ServerReaderWriter<v1::PlayResponse, v1::PlayRequest>;

constexpr auto kForever = std::chrono::nanoseconds::max();

// Serves each stream with a function, on a free loopback port.
class FakeServer : public v1::DecisionService::Service {
 public:
  explicit FakeServer(std::function<grpc::Status(Stream&)> play)
      : play_(std::move(play)) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0",
                                    grpc::InsecureServerCredentials(), &port_)
                  .RegisterService(this)
                  .BuildAndStart();
  }

  RemoteOptions remote() const { return {.address = Cat("127.0.0.1:", port_)}; }

  grpc::Status Play(grpc::ServerContext*, Stream* stream) override {
    return play_(*stream);
  }

 private:
  std::function<grpc::Status(Stream&)> play_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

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

// Answers a tick with its time and 64 KB, and a save with the hello's seed and
// checkpoint and 5 MB.
grpc::Status Echo(Stream& stream) {
  v1::PlayRequest request;
  stream.Read(&request);
  const v1::Hello hello = request.hello();
  while (stream.Read(&request)) {
    v1::PlayResponse reply;
    if (request.has_tick()) {
      reply.mutable_decisions()->set_time(request.tick().time());
      reply.mutable_decisions()->set_revision(std::string(64 << 10, 'r'));
    } else {
      reply.mutable_checkpoint()->set_data(
          Cat(hello.seed(), hello.checkpoint(), std::string(5 << 20, '.')));
    }
    stream.Write(reply);
  }
  return grpc::Status::OK;
}

TEST(RemoteTest, BacklogLargerThanTheSocketBuffersIsAnsweredInOrder) {
  const FakeServer server(Echo);
  Client client = Client::Connect(server.remote());
  const Fact story = client.FactNamed("story");
  for (int time = 0; time < 256; ++time) {
    client.SetValue(7, story, std::string(64 << 10, 's'));
    ASSERT_EQ(client.Submit(time), SubmitResult::kQueued);
  }
  Decisions decisions;
  for (int time = 0; time < 256; ++time) {
    ASSERT_TRUE(client.Wait(decisions, kForever)) << client.error();
    EXPECT_EQ(decisions.time, time);
  }
  EXPECT_EQ(client.state(), ConnectionState::kConnected);
  EXPECT_EQ(client.pending_ticks(), 0);
}

TEST(RemoteTest, CheckpointsGoBothWaysAndMayBeLarge) {
  const FakeServer server(Echo);
  const std::string bytes("\xFF\0saved", 7);
  Client client =
      Client::Connect(server.remote(), {.seed = 42, .checkpoint = bytes});
  client.RequestCheckpoint();
  std::string checkpoint;
  ASSERT_TRUE(client.WaitForCheckpoint(checkpoint, kForever)) << client.error();
  EXPECT_EQ(checkpoint.substr(0, 10), "42" + bytes + ".");
}

TEST(RemoteTest, ServersReasonForEndingTheMatchReachesTheGame) {
  const FakeServer server([](Stream&) {
    return grpc::Status(grpc::RESOURCE_EXHAUSTED, "raise --max-sessions");
  });
  Client client = Client::Connect(server.remote());
  Decisions decisions;
  EXPECT_FALSE(client.Wait(decisions, kForever));
  EXPECT_THAT(client.error(), AllOf(HasSubstr("raise --max-sessions"),
                                    HasSubstr("RESOURCE_EXHAUSTED")));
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
}  // namespace wits
