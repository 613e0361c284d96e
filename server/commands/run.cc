#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/recording/recorder.h"
#include "core/session/movable_session.h"
#include "core/session/version.h"
#include "proto/json.h"
#include "server/commands/decider.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/remote_decider.h"
#include "server/commands/save_file.h"
#include "server/commands/session_flags.h"

namespace wits {
namespace {

struct RunOptions {
  SessionFlags session;
  RemotePlay remote;
  std::optional<std::string> save;
  std::optional<std::string> record;
};

class LocalDecider : public Decider {
 public:
  LocalDecider(MovableSession session, std::optional<Recorder> recorder)
      : session_(std::move(session)), recorder_(std::move(recorder)) {}

  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    absl::Status status = session_.Step(tick, decisions);
    if (status.ok() && recorder_) {
      recorded_.Update(recorder_->Add(tick, decisions, session_));
    }
    return status;
  }
  absl::Status recorded() const override { return recorded_; }
  absl::StatusOr<std::string> Save() override {
    return session_.session().Save();
  }

 private:
  MovableSession session_;
  std::optional<Recorder> recorder_;
  absl::Status recorded_;
};

absl::StatusOr<std::unique_ptr<Decider>> OpenDecider(
    const RunOptions& options) {
  const absl::StatusOr<SessionStart> start = options.session.ReadStart();
  if (!start.ok()) return start.status();
  if (options.remote.is_chosen()) {
    return options.remote.Connect(*start, options.record.value_or(""));
  }
  absl::StatusOr<MovableSession> session = options.session.Open(*start);
  if (!session.ok()) return session.status();
  std::optional<Recorder> recorder;
  if (options.record) {
    const Pack& pack = *session->pack();
    absl::StatusOr<Recorder> created = Recorder::Create(
        *options.record, {*start, options.session.limits(), EngineVersion()},
        {pack.files(), pack.origin()});
    if (!created.ok()) return created.status();
    recorder = *std::move(created);
  }
  return std::make_unique<LocalDecider>(*std::move(session),
                                        std::move(recorder));
}

absl::Status SaveTo(const std::string& path, Decider& decider) {
  const absl::StatusOr<std::string> checkpoint = decider.Save();
  return checkpoint.ok() ? WriteSaveFile(path, *checkpoint)
                         : checkpoint.status();
}

absl::Status Run(const RunOptions& options) {
  const auto decider = OpenDecider(options);
  if (!decider.ok()) return decider.status();

  Tick tick;
  Decisions decisions;
  absl::Status stepped;
  absl::Status played =
      AnswerLines(std::cin, std::cout, options.session.max_line_bytes(),
                  [&](std::string_view line) -> absl::StatusOr<std::string> {
                    if (auto status = ParseByName(line, tick); !status.ok())
                      return status;
                    stepped = (*decider)->Step(tick, decisions);
                    if (!stepped.ok()) return stepped;
                    return ToJson(decisions);
                  });
  played.Update((*decider)->recorded());
  if (!options.save) return played;

  // A broken line leaves the session whole. A failed step does not.
  absl::Status saved =
      stepped.ok() ? SaveTo(*options.save, **decider)
                   : absl::AbortedError(Cat(*options.save, " was not written"));
  if (played.ok()) return saved;
  if (saved.ok()) return played;
  return {played.code(), Cat(played.message(), "; ", saved.message())};
}

}  // namespace

Action DeclareRun(Flags& flags) {
  auto options = std::make_shared<RunOptions>();
  const std::vector<Flag> local = options->session.Declare(flags);
  flags.Path("--save", options->save, "Save the session here at the end");
  flags.Path(
      "--record", options->record,
      "Write the match to this file, for `wits explain`, `stats` and `replay`");
  Flag remote = options->remote.Declare(flags);
  for (const Flag flag : local) remote.Excludes(flag);
  return [options] { return Run(*options); };
}

}  // namespace wits
