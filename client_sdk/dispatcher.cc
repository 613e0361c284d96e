#include "client_sdk/dispatcher.h"

#include <utility>

namespace wits::sdk {

Dispatcher::Dispatcher(std::unique_ptr<Backend> backend, MatchOptions match,
                       Caller caller)
    : match_(std::move(match)), backend_(std::move(backend)) {
  if (caller == Caller::kWorker) {
    worker_.emplace(match_, mailbox_, *backend_);
  } else {
    backend_->Open(match_, mailbox_);
  }
}

Dispatcher::Dispatcher(std::string error) { mailbox_.Close(std::move(error)); }

Dispatcher::~Dispatcher() { mailbox_.Close("the client was destroyed"); }

void Dispatcher::Send(TickLog& log) {
  if (mailbox_.closed()) return log.Clear();
  mailbox_.ExpectDecisions();
  if (worker_) return worker_->PostTick(log);
  backend_->Send(packer_.Pack(log));
}

void Dispatcher::RequestCheckpoint() {
  mailbox_.ExpectCheckpoint();
  if (mailbox_.closed()) return;
  if (worker_) return worker_->PostCheckpointRequest();
  backend_->RequestCheckpoint();
}

}  // namespace wits::sdk
