#include "client_sdk/dispatcher.h"

#include <utility>

#include "client_sdk/recording.h"
#include "core/base/match_name.h"

namespace wits::sdk {

Dispatcher::Dispatcher(std::unique_ptr<Backend> backend, MatchOptions match,
                       Caller caller)
    : match_(std::move(match)), backend_(std::move(backend)) {
  absl::Status status = CheckMatchName(match_.name);
  status.Update(CheckRecordingPath(match_.record));
  mailbox_.SetConnection({.match = match_.name});
  if (!status.ok()) {
    mailbox_.Close(std::string(status.message()));
  } else if (caller == Caller::kWorker) {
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
  if (!log.questions.empty()) backend_->Ask(std::move(log.questions));
  backend_->Send(packer_.Pack(log));
}

void Dispatcher::RequestCheckpoint() {
  mailbox_.ExpectCheckpoint();
  if (mailbox_.closed()) return;
  if (worker_) return worker_->PostCheckpointRequest();
  backend_->RequestCheckpoint();
}

std::string Dispatcher::Reload(const EmbeddedPack& pack) {
  if (worker_) worker_->AwaitIdle();
  return mailbox_.closed() ? mailbox_.error() : backend_->Reload(pack);
}

}  // namespace wits::sdk
