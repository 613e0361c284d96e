// The back end that decides in the game's process.
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "client_sdk/backend.h"
#include "client_sdk/embedded/default_float_mode.h"
#include "client_sdk/embedded/explained_step.h"
#include "client_sdk/recording.h"
#include "core/base/text.h"
#include "core/facts/normal_form.h"
#include "core/pack/pack.h"
#include "core/pack/requirement.h"
#include "core/session/movable_session.h"
#include "core/session/version.h"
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
  explicit EmbeddedBackend(const EmbeddedOptions& options)
      : first_pack_(options.pack),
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
    required_ = {Normalized(match.pack_name),
                 Normalized(match.least_pack_version)};
    const absl::Status status = Start(match, std::exchange(first_pack_, {}));
    if (!status.ok()) return mailbox.Close(Reason(status));
    mailbox.SetConnected();
  }

  void Send(const Tick& tick) override {
    const absl::Status status = sdk::StepAndExplain(
        *session_, tick, decisions_, questions_, mailbox_->closed());
    if (!status.ok()) return mailbox_->Close(Reason(status));
    if (recorder_) Record(tick);
    mailbox_->Deliver(decisions_, std::exchange(questions_, {}));
  }

  void Ask(std::vector<Explained>&& questions) override {
    questions_ = std::move(questions);
  }

  std::string Reload(const EmbeddedPack& pack) override {
    const sdk::DefaultFloatMode mode;
    absl::Status status = Check(pack);
    if (status.ok())
      status = session_->MoveTo(sdk::ClientFactory::PackOf(pack));
    if (status.ok() && recorder_)
      recorded_.Update(recorder_->Add(PackRecord()));
    return Reason(status);
  }

  void RequestCheckpoint() override {
    const sdk::DefaultFloatMode mode;
    mailbox_->DeliverCheckpoint(session_->session().Save());
  }

 private:
  absl::Status Check(const EmbeddedPack& pack) const {
    if (!pack.ok()) return absl::InvalidArgumentError(pack.error());
    return required_.Check(*sdk::ClientFactory::PackOf(pack));
  }

  absl::Status Start(const MatchOptions& match, const EmbeddedPack& pack) {
    if (auto status = Check(pack); !status.ok()) return status;
    SessionStart start{.seed = match.seed,
                       .checkpoint = match.checkpoint,
                       .language = match.language};
    session_ =
        MovableSession::Open(sdk::ClientFactory::PackOf(pack), start, limits_);
    if (!session_.ok() || match.record.empty()) return session_.status();
    absl::StatusOr<Recorder> recorder = sdk::StartRecording(
        match,
        {std::move(start), limits_, EngineVersion(), Normalized(match.name)},
        PackRecord());
    if (!recorder.ok()) return recorder.status();
    recorder_ = *std::move(recorder);
    return absl::OkStatus();
  }

  RecordedPack PackRecord() const {
    return {session_->pack()->files(), session_->pack()->origin()};
  }

  void Record(const Tick& tick) {
    const sdk::DefaultFloatMode mode;
    recorded_.Update(recorder_->Add(tick, decisions_, *session_));
    if (recorded_.ok()) return;
    decisions_.notices.push_back(sdk::RecordingStopped(recorded_));
    recorder_.reset();
  }

  EmbeddedPack first_pack_;  // Until the match is open.
  PackRequirement required_;
  Limits limits_;
  sdk::Mailbox* mailbox_ = nullptr;
  // Not ok only if the mailbox is closed, and so nothing more is sent.
  absl::StatusOr<MovableSession> session_;
  Decisions decisions_;
  std::vector<Explained> questions_;  // About the next tick.
  std::optional<Recorder> recorder_;
  absl::Status recorded_;  // A failure waits here for the next decisions.
};

}  // namespace

Client Client::Embed(const EmbeddedOptions& embedded, MatchOptions match) {
  return sdk::ClientFactory::Make(
      std::make_unique<EmbeddedBackend>(embedded), std::move(match),
      embedded.threads == 0 ? sdk::Caller::kGame : sdk::Caller::kWorker);
}

}  // namespace wits
