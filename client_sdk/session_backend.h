#ifndef WITS_CLIENT_SDK_SESSION_BACKEND_H_
#define WITS_CLIENT_SDK_SESSION_BACKEND_H_

#include <utility>

#include "absl/status/status.h"

#include "client_sdk/backend.h"
#include "core/session/session.h"

namespace wits::sdk {

// Plays a ready-made session for tests and benchmarks.
// The match's seed and checkpoint do not apply. Its user links wits_session.
class SessionBackend : public Backend {
 public:
  explicit SessionBackend(Session session) : session_(std::move(session)) {}

  void Open(const MatchOptions& /*match*/, Mailbox& mailbox) override {
    mailbox_ = &mailbox;
    mailbox.SetConnected();
  }

  void Send(const Tick& tick) override {
    const absl::Status status = Step(tick, decisions_);
    if (!status.ok()) return mailbox_->Close(status.ToString());
    mailbox_->Deliver(decisions_);
  }

  void RequestCheckpoint() override {
    mailbox_->DeliverCheckpoint(session_.Save());
  }

 protected:
  const Session& session() const { return session_; }

  virtual absl::Status Step(const Tick& tick, Decisions& decisions) {
    return session_.Step(tick, decisions);
  }

 private:
  Session session_;
  Mailbox* mailbox_ = nullptr;
  Decisions decisions_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_SESSION_BACKEND_H_
