#include "server/rpc/rpc_server.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/text.h"
#include "server/listening_socket.h"
#include "server/rpc/call_basics.h"
#include "server/rpc/gate.h"
#include "server/rpc/health_service.h"
#include "server/rpc/library_logs.h"
#include "server/rpc/play_streams.h"
#include "server/rpc/questions.h"
#include "server/rpc/request_parser.h"
#include "server/rpc/tls_credentials.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits {
namespace {

// Calls that have no session, beyond one for each session's place.
constexpr size_t kSpareCalls = 256;

// Each may hold a whole session, and run for seconds.
constexpr size_t kMostExplanations = 4;

template <typename Reply>
using Stream = grpc::ServerReaderWriter<Reply, grpc::ByteBuffer>;

// Match and Explain are rare, and have a thread while they last.
class DecisionService : public v1::DecisionService::WithRawMethod_Play<
                            v1::DecisionService::Service> {
 public:
  DecisionService(SessionHost& host, RpcOptions options)
      : host_(host), options_(std::move(options)) {
    Route("Match", &DecisionService::ServeMatch);
    Route("Explain", &DecisionService::ServeExplain);
  }

  // Once the server has started. `queue` must outlive the result.
  std::unique_ptr<PlayStreams> ServePlay(grpc::ServerCompletionQueue& queue) {
    return std::make_unique<PlayStreams>(
        PlayCall::Server{host_, options_, verdicts_}, seats_, watchdog_, queue,
        [this, &queue](grpc::ServerContext& context, PlayStreams::Bytes& bytes,
                       void* tag) {
          RequestPlay(&context, &bytes, &queue, &queue, tag);
        });
  }

  std::unique_ptr<Gate> MakeGate() {
    return std::make_unique<Gate>(options_.secrets, watchdog_);
  }
  SessionSeats& seats() { return seats_; }
  void StopAdmitting() {
    seats_.Close(verdicts_.stopping);
    watchdog_.Hurry();
  }
  void Stop() { watchdog_.EndAll(verdicts_.stopping); }

 private:
  template <typename Reply>
  void Route(const char* method,
             absl::Status (DecisionService::*serve)(grpc::ServerContext&,
                                                    Stream<Reply>&)) {
    const auto guarded = [this, method, serve](DecisionService*,
                                               grpc::ServerContext* context,
                                               Stream<Reply>* stream) {
      absl::Status status = Authenticate(*context, options_.secrets);
      if (status.ok()) {
        status = (this->*serve)(*context, *stream);
      } else {
        LogRefusal(method, *context, status);
      }
      return ToGrpc(status);
    };
    // The synchronous API has no public way to take requests as bytes. This is
    // the handler that generated code uses.
    using Handler =
        grpc::internal::BidiStreamingHandler<DecisionService, grpc::ByteBuffer,
                                             Reply>;
    const auto* service = v1::PlayRequest::descriptor()->file()->service(0);
    MarkMethodStreamed(service->FindMethodByName(method)->index(),
                       new Handler(guarded, this));
  }

  absl::Status ServeMatch(grpc::ServerContext& context,
                          Stream<v1::MatchResponse>& stream) {
    const auto answer = [this](const auto& request, const auto& /*stop*/,
                               auto& reply) {
      return AnswerMatch(host_, request, reply);
    };
    return ServeUnary<v1::MatchRequest>(context, stream, answer);
  }

  absl::Status ServeExplain(grpc::ServerContext& context,
                            Stream<v1::ExplainResponse>& stream) {
    const auto answer = [this](const auto& request, const auto& stop,
                               auto& reply) {
      absl::Status status = ++explaining_ > kMostExplanations
                                ? absl::ResourceExhaustedError(Cat(
                                      kMostExplanations,
                                      " explanations are under way; try again"))
                                : AnswerExplain(host_, request, stop, reply);
      --explaining_;
      return status;
    };
    return ServeUnary<v1::ExplainRequest>(context, stream, answer);
  }

  template <typename Request, typename Reply, typename Answer>
  absl::Status ServeUnary(grpc::ServerContext& context, Stream<Reply>& stream,
                          Answer answer) {
    Watchdog::Watch watch(watchdog_, CancellerOf(context),
                          [&context] { return context.IsCancelled(); });
    watch.EnterLobby();
    watch.Arm(options_.hello_timeout, verdicts_.late_hello);
    grpc::ByteBuffer message;
    const bool came = stream.Read(&message);
    watch.Disarm();
    if (!came) return absl::InvalidArgumentError("the call needs a request");
    grpc::Slice whole;
    const auto bytes = BytesOf(message, options_, whole);
    Request request;
    Reply reply;
    absl::Status status = bytes.status();
    if (status.ok()) status = ParseRequest(*bytes, options_.limits, request);
    if (status.ok()) {
      status =
          watch.Work([&] { return answer(request, *watch.stop(), reply); });
    }
    if (absl::IsCancelled(status) && watch.hurried()) return verdicts_.stopping;
    if (!status.ok()) return status;
    watch.Arm(options_.write_timeout, verdicts_.late_write);
    stream.Write(reply);
    return absl::OkStatus();
  }

  SessionHost& host_;
  const RpcOptions options_;
  const Verdicts verdicts_{options_};
  SessionSeats seats_{options_.max_sessions};
  std::atomic<size_t> explaining_ = 0;
  Watchdog watchdog_{options_.max_sessions + kSpareCalls};
};

void Tune(const RpcOptions& options, grpc::ServerBuilder& builder) {
  // Otherwise a second server would quietly share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Above our own limit, whose error names the flag to raise.
  builder.SetMaxReceiveMessageSize(static_cast<int>(
      std::min<size_t>(8 * options.max_message_bytes, INT_MAX)));
  // gRPC would inflate a message without bound before anything could check it.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  // These free the socket of a peer that connects and then does nothing.
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 300'000);
  // Frees the session of a peer that vanished without closing its socket.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // Lets clients do the same; the default drops those that ping within 5 min.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
}

// gRPC gives no cause, so the address is tried again.
absl::Status CannotListen(const Address& address) {
  const absl::Status cause = ListeningSocket::Open(address).status();
  return absl::UnavailableError(
      Cat("cannot listen on ", address.ToString(), ": ",
          cause.ok() ? "gRPC did not start, and the log says why"
                     : Cat(cause.message(), "; choose another with --listen")));
}

}  // namespace

struct RpcServer::State {
  DecisionService service;
  Address address;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  HealthService health{v1::DecisionService::service_full_name()};
  std::unique_ptr<grpc::ServerCompletionQueue> queue;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<PlayStreams> streams;
};

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    SessionHost& host, const RpcOptions& options) {
  AdoptLibraryLogs();
  // Debian's Abseil would check the order of gRPC's locks at every use.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  std::unique_ptr<State> state(new State{
      {host, options}, options.address, CredentialsFor(options.secrets)});
  int port = 0;
  grpc::ServerBuilder builder;
  Tune(options, builder);
  builder.AddListeningPort(options.address.ToString(), state->credentials,
                           &port);
  builder.RegisterService(&state->service).RegisterService(&state->health);
  state->queue = builder.AddCompletionQueue();
  std::vector<
      std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>>
      gates;
  gates.push_back(state->service.MakeGate());
  builder.experimental().SetInterceptorCreators(std::move(gates));
  state->server = builder.BuildAndStart();
  if (state->server == nullptr) return CannotListen(options.address);
  state->streams = state->service.ServePlay(*state->queue);
  state->address.port = static_cast<uint16_t>(port);
  return std::unique_ptr<RpcServer>(new RpcServer(std::move(state)));
}

RpcServer::RpcServer(std::unique_ptr<State> state) : state_(std::move(state)) {}

RpcServer::~RpcServer() {
  StopAdmitting();
  state_->service.Stop();
  // Time for those statuses to go out. Without a deadline, a client that
  // watches health would keep the server up.
  state_->server->Shutdown(std::chrono::system_clock::now() +
                           std::chrono::milliseconds(250));
}

void RpcServer::StopAdmitting() {
  state_->health.StopServing();
  state_->service.StopAdmitting();
}

void RpcServer::HandOffSessions() { state_->service.seats().HandOffAll(); }

bool RpcServer::AwaitNoSessions(
    std::chrono::steady_clock::time_point deadline) {
  return state_->service.seats().AwaitEmpty(deadline);
}

const Address& RpcServer::address() const { return state_->address; }

}  // namespace wits
