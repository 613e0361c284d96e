#include "server/rpc/hosted_session.h"

#include <utility>

#include "wits/v1/service.pb.h"

namespace wits {

absl::Status HostedSession::Open(const v1::PlayRequest& request,
                                 const std::string& peer) {
  if (!request.has_hello()) {
    return absl::InvalidArgumentError(
        R"(the first message must be a hello, such as {"hello":{"seed":1}})");
  }
  Hello hello;
  Decode(request.hello(), hello);
  auto session = host_.Open(
      {hello.seed, std::move(hello.names), std::move(hello.checkpoint)}, peer);
  if (!session.ok()) return session.status();
  session_ = *std::move(session);
  return absl::OkStatus();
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
  session_->FollowReload();
  if (auto status = session_->Step(tick_, decisions_); !status.ok()) {
    return status;
  }
  Encode(decisions_, reply);
  return absl::OkStatus();
}

}  // namespace wits
