// The only file of the server that sees gRPC.
#include "server/rpc/rpc_server.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <functional>
#include <string>
#include <utility>

#include "google/protobuf/stubs/common.h"
#include "grpc/grpc.h"
#include "grpc/support/log.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"

#include "core/base/text.h"
#include "server/log.h"
#include "server/rpc/hosted_session.h"
#include "server/rpc/questions.h"
#include "server/rpc/request_parser.h"
#include "server/rpc/watchdog.h"
#include "wits/v1/service.grpc.pb.h"

namespace wits {
namespace {

// Requests arrive as bytes. Left to parse them, gRPC would allocate without
// bound, and report a broken one as the end of the stream.
template <typename Reply>
using Stream = grpc::ServerReaderWriter<Reply, grpc::ByteBuffer>;

grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

StreamEnd EndOf(const absl::Status& status) {
  if (status.ok()) return StreamEnd::kFinished;
  if (absl::IsCancelled(status)) return StreamEnd::kCancelled;
  if (absl::IsResourceExhausted(status)) return StreamEnd::kLimit;
  if (absl::IsDeadlineExceeded(status)) return StreamEnd::kTimeout;
  if (absl::IsUnavailable(status)) return StreamEnd::kShutdown;
  return StreamEnd::kProtocol;
}

// Unlike ServerContext::TryCancel, this tells the client why.
auto CancellerOf(grpc::ServerContext& context) {
  return [call = context.c_call()](const absl::Status& why) {
    grpc_call_cancel_with_status(call,
                                 static_cast<grpc_status_code>(why.code()),
                                 std::string(why.message()).c_str(), nullptr);
  };
}

class DecisionService : public v1::DecisionService::Service {
 public:
  DecisionService(SessionHost& host, RpcOptions options)
      : host_(host), options_(std::move(options)), metrics_(host.metrics()) {
    Route("Play", &DecisionService::ServePlay);
    Route("Match", &DecisionService::ServeMatch);
    Route("Explain", &DecisionService::ServeExplain);
  }

  void Stop() {
    watchdog_.EndAll(absl::UnavailableError("the server is stopping"));
  }

 private:
  template <typename Reply>
  void Route(const char* method,
             grpc::Status (DecisionService::*serve)(grpc::ServerContext*,
                                                    Stream<Reply>*)) {
    using Handler =
        grpc::internal::BidiStreamingHandler<DecisionService, grpc::ByteBuffer,
                                             Reply>;
    const auto* service = v1::PlayRequest::descriptor()->file()->service(0);
    MarkMethodStreamed(service->FindMethodByName(method)->index(),
                       new Handler(std::mem_fn(serve), this));
  }

  grpc::Status ServePlay(grpc::ServerContext* context,
                         Stream<v1::PlayResponse>* stream) {
    const std::string peer = context->peer();
    Watchdog::Watch watch(watchdog_, CancellerOf(*context));
    HostedSession session(host_);
    absl::Status status = ++streams_ > options_.max_sessions
                              ? full_
                              : Converse(peer, *stream, watch, session);
    --streams_;
    status.Update(watch.verdict());
    if (context->IsCancelled()) status.Update(absl::CancelledError());

    const StreamEnd end = EndOf(status);
    metrics_.StreamEnded(end);
    const bool fault = end == StreamEnd::kProtocol ||
                       end == StreamEnd::kLimit || end == StreamEnd::kTimeout;
    Log(fault ? Severity::kWarning : Severity::kInfo, "stream ended",
        {{"peer", peer},
         {"reason", NameOf(end)},
         {"ticks", session.ticks()},
         {"detail", std::string(status.message())}});
    return ToGrpc(status);
  }

  // Returns OK once the stream can no longer be read or written.
  absl::Status Converse(const std::string& peer,
                        Stream<v1::PlayResponse>& stream,
                        Watchdog::Watch& watch, HostedSession& session) {
    grpc::ByteBuffer bytes;
    v1::PlayRequest request;
    v1::PlayResponse reply;
    watch.Arm(options_.hello_timeout, late_hello_);
    if (!stream.Read(&bytes)) return absl::OkStatus();
    watch.Disarm();
    if (auto status = Parse(bytes, request); !status.ok()) return status;
    if (auto status = session.Open(request, peer); !status.ok()) return status;
    Log(Severity::kInfo, "session opened",
        {{"session", session.number()}, {"peer", peer}});

    while (stream.Read(&bytes)) {
      const auto received = std::chrono::steady_clock::now();
      if (auto status = Parse(bytes, request); !status.ok()) return status;
      if (auto status = session.Answer(request, reply); !status.ok()) {
        return status;
      }
      watch.Arm(options_.write_timeout, late_write_);
      const bool written = stream.Write(reply);
      watch.Disarm();
      if (request.has_tick()) {
        metrics_.TickAnswered(std::chrono::steady_clock::now() - received);
      }
      if (!written) break;
    }
    return absl::OkStatus();
  }

  grpc::Status ServeMatch(grpc::ServerContext* context,
                          Stream<v1::MatchResponse>* stream) {
    return ServeUnary(*context, *stream, AnswerMatch);
  }

  grpc::Status ServeExplain(grpc::ServerContext* context,
                            Stream<v1::ExplainResponse>* stream) {
    // Each may hold a whole session, and run for seconds.
    const grpc::Status status =
        ++explaining_ > kMostExplanations
            ? ToGrpc(absl::ResourceExhaustedError(Cat(
                  kMostExplanations, " explanations are under way; try again")))
            : ServeUnary(*context, *stream, AnswerExplain);
    --explaining_;
    return status;
  }

  template <typename Request, typename Reply>
  grpc::Status ServeUnary(grpc::ServerContext& context, Stream<Reply>& stream,
                          absl::Status (*answer)(SessionHost&, const Request&,
                                                 Reply&)) {
    Watchdog::Watch watch(watchdog_, CancellerOf(context));
    grpc::ByteBuffer bytes;
    watch.Arm(options_.hello_timeout, late_hello_);
    if (!stream.Read(&bytes)) {
      return {grpc::StatusCode::INVALID_ARGUMENT, "the call needs a request"};
    }
    watch.Disarm();
    Request request;
    Reply reply;
    absl::Status status = Parse(bytes, request);
    if (status.ok()) status = answer(host_, request, reply);
    if (!status.ok()) return ToGrpc(status);
    watch.Arm(options_.write_timeout, late_write_);
    stream.Write(reply);
    return grpc::Status::OK;
  }

  absl::Status Parse(const grpc::ByteBuffer& bytes,
                     google::protobuf::Message& request) const {
    if (bytes.Length() > options_.max_message_bytes) return too_long_;
    grpc::Slice whole;
    if (!bytes.TrySingleSlice(&whole).ok() &&
        !bytes.DumpToSingleSlice(&whole).ok()) {
      return absl::InvalidArgumentError("the message cannot be read");
    }
    return ParseRequest(
        {reinterpret_cast<const char*>(whole.begin()), whole.size()},
        options_.limits, request);
  }

  static constexpr size_t kMostExplanations = 4;

  SessionHost& host_;
  const RpcOptions options_;
  const absl::Status full_ = absl::ResourceExhaustedError(
      Cat("the server has its limit of ", options_.max_sessions,
          " sessions; raise --max-sessions"));
  const absl::Status too_long_ = absl::ResourceExhaustedError(
      Cat("the message is longer than ", options_.max_message_bytes >> 20,
          " MB; raise --max-message-mb"));
  const absl::Status late_hello_ = absl::DeadlineExceededError(
      Cat("no first message came within ", options_.hello_timeout.count(),
          " ms; raise --hello-timeout"));
  const absl::Status late_write_ = absl::DeadlineExceededError(
      Cat("the client read no reply for ", options_.write_timeout.count(),
          " ms; read while writing, or raise --write-timeout"));
  Metrics& metrics_;
  std::atomic<size_t> streams_ = 0;
  std::atomic<size_t> explaining_ = 0;
  Watchdog watchdog_;
};

// Later releases of both libraries log through Abseil instead.
void AdoptLibraryLogs() {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(Severity::kWarning, entry->message, {{"source", "grpc"}});
  });
  // Its complaints are about clients' messages, and they get a status.
  google::protobuf::SetLogHandler(nullptr);
#endif
}

void Tune(const RpcOptions& options, grpc::ServerBuilder& builder) {
  // Otherwise a second server would quietly share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Above our own limit, whose error names the flag to raise.
  builder.SetMaxReceiveMessageSize(static_cast<int>(
      std::min<size_t>(8 * options.max_message_bytes, INT_MAX)));
  // Frees the session of a peer that vanished without closing its socket.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // Lets clients do the same; the default drops those that ping within 5 min.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
}

}  // namespace

struct RpcServer::State {
  DecisionService service;
  Address address;
  std::unique_ptr<grpc::Server> server;
};

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    SessionHost& host, const RpcOptions& options) {
  AdoptLibraryLogs();
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  std::unique_ptr<State> state(new State{{host, options}, options.address});
  int port = 0;
  grpc::ServerBuilder builder;
  Tune(options, builder);
  builder.AddListeningPort(options.address.ToString(),
                           grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&state->service);
  state->server = builder.BuildAndStart();
  if (state->server == nullptr) {
    return absl::UnavailableError(
        Cat("cannot listen on ", options.address.ToString(),
            ": the port is in use, or the address is not this machine's; "
            "choose another with --listen"));
  }
  state->address.port = static_cast<uint16_t>(port);
  state->server->GetHealthCheckService()->SetServingStatus(
      v1::DecisionService::service_full_name(), true);
  return std::unique_ptr<RpcServer>(new RpcServer(std::move(state)));
}

RpcServer::RpcServer(std::unique_ptr<State> state) : state_(std::move(state)) {}

RpcServer::~RpcServer() {
  state_->server->GetHealthCheckService()->Shutdown();
  state_->service.Stop();
  // Time for those statuses to go out. Without a deadline, a client that
  // watches health or reflection would keep the server up.
  state_->server->Shutdown(std::chrono::system_clock::now() +
                           std::chrono::milliseconds(250));
}

const Address& RpcServer::address() const { return state_->address; }

}  // namespace wits
