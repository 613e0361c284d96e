// The back end that decides in the game's process.
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

#include "client_sdk/backend.h"
#include "client_sdk/embedded/default_float_mode.h"
#include "core/base/text.h"
#include "core/facts/normal_form.h"
#include "core/pack/pack.h"
#include "core/pack/requirement.h"
#include "core/session/movable_session.h"
#include "wits/client.h"

#if __FINITE_MATH_ONLY__
#error "With -ffast-math, Wits would not decide as a server does."
#endif

namespace wits {
namespace {

std::string Reason(const absl::Status& status) {
  return std::string(status.message());
}

std::string Normalized(std::string text) {
  Normalize(text);
  return text;
}

class EmbeddedBackend : public sdk::Backend {
 public:
  EmbeddedBackend(std::shared_ptr<const Pack> pack,
                  const EmbeddedOptions& options)
      : pack_(std::move(pack)),
        pack_error_(options.pack.error()),
        limits_{
            .entities = options.max_entities,
            .keys = options.max_keys,
            .bytes = options.max_bytes,
            .work = options.max_work,
            .names = {"max_entities", "max_keys", "max_bytes", "max_work"}} {}

  void Open(const MatchOptions& match, sdk::Mailbox& mailbox) override {
    const sdk::DefaultFloatMode mode;
    mailbox_ = &mailbox;
    limits_.stop = &mailbox.closed();
    session_ = Start(match);
    if (!session_.ok()) return mailbox.Close(Reason(session_.status()));
    mailbox.SetConnected();
  }

  void Send(const Tick& tick) override {
    const absl::Status status = session_->Step(tick, decisions_);
    if (!status.ok()) return mailbox_->Close(Reason(status));
    mailbox_->Deliver(decisions_);
  }

  void RequestCheckpoint() override {
    const sdk::DefaultFloatMode mode;
    mailbox_->DeliverCheckpoint(session_->session().Save());
  }

 private:
  absl::StatusOr<MovableSession> Start(const MatchOptions& match) const {
    if (pack_ == nullptr) return absl::InvalidArgumentError(pack_error_);
    const PackRequirement required{Normalized(match.pack_name),
                                   Normalized(match.least_pack_version)};
    if (auto status = required.Check(*pack_); !status.ok()) return status;
    return MovableSession::Open(pack_,
                                {.seed = match.seed,
                                 .checkpoint = match.checkpoint,
                                 .language = match.language},
                                limits_);
  }

  const std::shared_ptr<const Pack> pack_;
  const std::string pack_error_;
  Limits limits_;
  sdk::Mailbox* mailbox_ = nullptr;
  // Not ok only if the mailbox is closed, and so nothing more is sent.
  absl::StatusOr<MovableSession> session_;
  Decisions decisions_;
};

}  // namespace

Client Client::Embed(const EmbeddedOptions& embedded, MatchOptions match) {
  return sdk::ClientFactory::Make(
      std::make_unique<EmbeddedBackend>(embedded.pack.pack_, embedded),
      std::move(match),
      embedded.threads == 0 ? sdk::Caller::kGame : sdk::Caller::kWorker);
}

}  // namespace wits
