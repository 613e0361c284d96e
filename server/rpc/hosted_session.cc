#include "server/rpc/hosted_session.h"

#include <utility>

#include "wits/v1/service.pb.h"

namespace wits {

HostedSession::HostedSession(std::shared_ptr<const Pack> pack,
                             const Limits& limits, Metrics& metrics)
    : pack_(std::move(pack)), limits_(limits), metrics_(metrics) {}

HostedSession::~HostedSession() {
  if (session_) metrics_.SessionClosed(npcs_);
}

absl::Status HostedSession::Open(const v1::PlayRequest& request) {
  if (!request.has_hello()) {
    return absl::InvalidArgumentError(
        R"(the first message must be a hello, such as {"hello":{"seed":1}})");
  }
  Hello hello;
  Decode(request.hello(), hello);
  const bool resumes = !hello.checkpoint.empty();
  absl::StatusOr<Session> session =
      resumes ? Session::Load(pack_, hello.checkpoint, limits_)
              : Session(pack_, hello.seed, limits_);
  if (absl::IsResourceExhausted(session.status())) return session.status();
  if (!session.ok()) {
    return absl::InvalidArgumentError(session.status().message());
  }
  session_ = *std::move(session);
  metrics_.SessionOpened(resumes);
  return session_->AddNames(hello.names);
}

absl::Status HostedSession::Answer(const v1::PlayRequest& request,
                                   v1::PlayResponse& reply) {
  switch (request.request_case()) {
    case v1::PlayRequest::kTick:
      return Decide(request.tick(), *reply.mutable_decisions());
    case v1::PlayRequest::kSave:
      reply.mutable_checkpoint()->set_data(session_->Save());
      return absl::OkStatus();
    case v1::PlayRequest::kHello:
      return absl::InvalidArgumentError(
          "a stream takes one hello; open another for a new session");
    default:
      return absl::InvalidArgumentError(
          "a message after the hello must be a tick or a save");
  }
}

absl::Status HostedSession::Decide(const v1::Tick& message,
                                   v1::Decisions& reply) {
  Decode(message, tick_);
  if (auto status = session_->Step(tick_, decisions_); !status.ok()) {
    return status;
  }
  ++ticks_;
  // Before the reply, so a client that has it finds it counted.
  metrics_.TickDecided(session_->stats(), npcs_);
  npcs_ = session_->stats().npcs;
  Encode(decisions_, reply);
  return absl::OkStatus();
}

}  // namespace wits
