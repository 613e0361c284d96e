#include "server/rpc/gate.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grpc/grpc.h"

namespace wits {
namespace {

using grpc::experimental::InterceptionHookPoints;

class Guard : public grpc::experimental::Interceptor {
 public:
  Guard(grpc::ServerContextBase& context, const Secrets& secrets,
        Watchdog* watchdog)
      : context_(context), secrets_(secrets), watchdog_(watchdog) {}

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(
            InterceptionHookPoints::POST_RECV_INITIAL_METADATA)) {
      Admit();
    }
    batch->Proceed();
  }

 private:
  void Admit() {
    if (auto status = Authenticate(context_, secrets_); !status.ok()) {
      return CancellerOf(context_)(status);
    }
    if (watchdog_ == nullptr) return;
    grpc_call_ref(context_.c_call());
    call_.reset(context_.c_call());
    watch_.emplace(*watchdog_, CancellerOf(context_));
    watch_->EnterLobby();
  }

  grpc::ServerContextBase& context_;
  const Secrets& secrets_;
  Watchdog* const watchdog_;
  // Keeps the call for as long as the watch may end it.
  std::unique_ptr<grpc_call, void (*)(grpc_call*)> call_{nullptr,
                                                         grpc_call_unref};
  std::optional<Watchdog::Watch> watch_;
};

}  // namespace

absl::Status Authenticate(const grpc::ServerContextBase& context,
                          const Secrets& secrets) {
  if (!secrets.tokens) return absl::OkStatus();
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) {
    return absl::UnauthenticatedError(
        "this server needs a token, as the header 'authorization: Bearer "
        "TOKEN'");
  }
  if (!secrets.tokens->Current()->Accepts(
          {header->second.data(), header->second.size()})) {
    return absl::UnauthenticatedError("this server does not accept the token");
  }
  return absl::OkStatus();
}

std::function<void(const absl::Status&)> CancellerOf(
    grpc::ServerContextBase& context) {
  return [call = context.c_call()](const absl::Status& why) {
    grpc_call_cancel_with_status(call,
                                 static_cast<grpc_status_code>(why.code()),
                                 std::string(why.message()).c_str(), nullptr);
  };
}

grpc::experimental::Interceptor* Gate::CreateServerInterceptor(
    grpc::experimental::ServerRpcInfo* info) {
  const std::string_view method = info->method() ? info->method() : "";
  // These check for themselves, and an interceptor would slow every tick.
  if (method.starts_with("/wits.v1.DecisionService/")) return nullptr;
  const bool holds_a_thread =
      method.starts_with("/grpc.reflection.") || method.ends_with("/Watch");
  return new Guard(*info->server_context(), secrets_,
                   holds_a_thread ? &watchdog_ : nullptr);
}

}  // namespace wits
