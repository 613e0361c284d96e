#include "server/rpc/rpc_server.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/text.h"
#include "proto/codec.h"
#include "server/listening_socket.h"
#include "server/log.h"
#include "server/rpc/gate.h"
#include "server/rpc/library_logs.h"
#include "server/rpc/play_call.h"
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

// Requests arrive as bytes. Left to parse them, gRPC would allocate without
// bound, and report a broken one as the end of the stream.
template <typename Reply>
using Stream = grpc::ServerReaderWriter<Reply, grpc::ByteBuffer>;

// The bytes point into `whole`. OutOfRange means that there are no more.
template <typename Reply>
absl::StatusOr<std::string_view> ReadBytes(Stream<Reply>& stream, size_t most,
                                           grpc::Slice& whole) {
  whole = {};
  grpc::ByteBuffer bytes;
  if (!stream.Read(&bytes)) return absl::OutOfRangeError("no request came");
  if (bytes.Length() > most) {
    return absl::ResourceExhaustedError(Cat("the message is longer than ",
                                            most >> 20,
                                            " MB; raise --max-message-mb"));
  }
  if (!bytes.TrySingleSlice(&whole).ok() &&
      !bytes.DumpToSingleSlice(&whole).ok()) {
    return absl::InvalidArgumentError("the message cannot be read");
  }
  return std::string_view(reinterpret_cast<const char*>(whole.begin()),
                          whole.size());
}

class GrpcPlayStream : public PlayStream {
 public:
  GrpcPlayStream(grpc::ServerContext& context, Stream<v1::PlayResponse>& stream,
                 size_t max_message_bytes)
      : context_(context), stream_(stream), most_(max_message_bytes) {}

  absl::StatusOr<std::string_view> Read() override {
    return ReadBytes(stream_, most_, request_);
  }
  bool Write(const v1::PlayResponse& reply) override {
    return stream_.Write(reply);
  }
  void SendHeaders() override {
    context_.AddInitialMetadata(kEngineHeader, WITS_VERSION);
    stream_.SendInitialMetadata();
  }
  bool IsForwarded() const override {
    const auto& headers = context_.client_metadata();
    return headers.contains("forwarded") ||
           headers.contains("x-forwarded-for") ||
           headers.contains("x-forwarded-proto") || headers.contains("via");
  }

 private:
  grpc::ServerContext& context_;
  Stream<v1::PlayResponse>& stream_;
  const size_t most_;
  grpc::Slice request_;
};

class DecisionService : public v1::DecisionService::Service {
 public:
  DecisionService(SessionHost& host, RpcOptions options)
      : host_(host), options_(std::move(options)) {
    Route("Play", &DecisionService::ServePlay);
    Route("Match", &DecisionService::ServeMatch);
    Route("Explain", &DecisionService::ServeExplain);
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
  // No method is served without passing through here.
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
        ReportRefusal(method, context->peer(), status);
      }
      return grpc::Status(static_cast<grpc::StatusCode>(status.code()),
                          std::string(status.message()));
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

  void ReportRefusal(std::string_view method, const std::string& peer,
                     const absl::Status& why) {
    if (method == "Play") host_.metrics().StreamEnded(StreamEnd::kRefused);
    Log(Severity::kWarning, "call refused",
        {{"method", method},
         {"peer", peer},
         {"detail", std::string(why.message())}});
  }

  Watchdog::Watch WatchOn(grpc::ServerContext& context) {
    return {watchdog_, CancellerOf(context),
            [&context] { return context.IsCancelled(); }};
  }

  absl::Status ServePlay(grpc::ServerContext& context,
                         Stream<v1::PlayResponse>& stream) {
    Watchdog::Watch watch = WatchOn(context);
    GrpcPlayStream messages(context, stream, options_.max_message_bytes);
    PlayCall call({host_, options_, verdicts_, seats_}, messages, watch,
                  context.peer());
    absl::Status status = call.Run();
    if (context.IsCancelled()) status.Update(absl::CancelledError());
    call.Report(status);
    return status;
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
    Watchdog::Watch watch = WatchOn(context);
    watch.EnterLobby();
    watch.Arm(options_.hello_timeout, verdicts_.late_hello);
    grpc::Slice whole;
    const auto bytes = ReadBytes(stream, options_.max_message_bytes, whole);
    watch.Disarm();
    if (absl::IsOutOfRange(bytes.status())) {
      return absl::InvalidArgumentError("the call needs a request");
    }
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
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    SessionHost& host, const RpcOptions& options) {
  AdoptLibraryLogs();
  // Debian's Abseil would check the order of gRPC's locks at every use.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  std::unique_ptr<State> state(new State{
      {host, options}, options.address, CredentialsFor(options.secrets)});
  int port = 0;
  grpc::ServerBuilder builder;
  Tune(options, builder);
  builder.AddListeningPort(options.address.ToString(), state->credentials,
                           &port);
  builder.RegisterService(&state->service);
  std::vector<
      std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>>
      gates;
  gates.push_back(state->service.MakeGate());
  builder.experimental().SetInterceptorCreators(std::move(gates));
  state->server = builder.BuildAndStart();
  if (state->server == nullptr) return CannotListen(options.address);
  state->address.port = static_cast<uint16_t>(port);
  state->server->GetHealthCheckService()->SetServingStatus(
      v1::DecisionService::service_full_name(), true);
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
  state_->server->GetHealthCheckService()->Shutdown();
  state_->service.StopAdmitting();
}

void RpcServer::HandOffSessions() { state_->service.seats().HandOffAll(); }

bool RpcServer::AwaitNoSessions(
    std::chrono::steady_clock::time_point deadline) {
  return state_->service.seats().AwaitEmpty(deadline);
}

const Address& RpcServer::address() const { return state_->address; }

}  // namespace wits
