#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/session/session.h"
#include "proto/json.h"
#include "server/commands/commands.h"
#include "server/commands/decider.h"
#include "server/commands/lines.h"
#include "server/commands/packs.h"
#include "server/commands/save_file.h"

namespace wits {
namespace {

class LocalDecider : public Decider {
 public:
  explicit LocalDecider(Session session) : session_(std::move(session)) {}

  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    return session_.Step(tick, decisions);
  }
  absl::StatusOr<std::string> Save() override { return session_.Save(); }

 private:
  Session session_;
};

absl::StatusOr<std::unique_ptr<Decider>> OpenDecider(
    const RunOptions& options) {
  absl::StatusOr<std::string> checkpoint = std::string();
  if (options.load)
    checkpoint = ReadSaveFile(*options.load, options.limits.bytes);
  if (!checkpoint.ok()) return checkpoint.status();
  if (!options.remote.empty()) {
    return ConnectDecider(options.remote, options.seed, *checkpoint);
  }

  const auto pack = OpenPack(options.pack);
  if (!pack.ok()) return pack.status();
  absl::StatusOr<Session> session =
      options.load ? Session::Load(*pack, *checkpoint, options.limits)
                   : Session(*pack, options.seed, options.limits);
  if (!session.ok()) {
    return absl::InvalidArgumentError(
        Cat("cannot load ", *options.load, ": ", session.status().message()));
  }
  return std::make_unique<LocalDecider>(*std::move(session));
}

absl::Status ParseByName(std::string_view line, Tick& tick) {
  if (auto status = ParseTick(line, tick); !status.ok()) return status;
  if (tick.names.empty() && tick.ids.empty() && tick.columns.empty()) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "'names', 'ids' and 'columns' are for gRPC streams; give facts by name, "
      "in 'entities'");
}

absl::Status SaveTo(const std::string& path, Decider& decider) {
  const absl::StatusOr<std::string> checkpoint = decider.Save();
  return checkpoint.ok() ? WriteSaveFile(path, *checkpoint)
                         : checkpoint.status();
}

}  // namespace

absl::Status RunCommand(const RunOptions& options) {
  const auto decider = OpenDecider(options);
  if (!decider.ok()) return decider.status();

  Tick tick;
  Decisions decisions;
  absl::Status stepped;
  absl::Status played =
      AnswerLines(std::cin, std::cout, options.max_line_bytes,
                  [&](std::string_view line) -> absl::StatusOr<std::string> {
                    if (auto status = ParseByName(line, tick); !status.ok())
                      return status;
                    stepped = (*decider)->Step(tick, decisions);
                    if (!stepped.ok()) return stepped;
                    return ToJson(decisions);
                  });
  if (!options.save) return played;

  // A broken line leaves the session whole. A failed step does not.
  absl::Status saved =
      stepped.ok() ? SaveTo(*options.save, **decider)
                   : absl::AbortedError(Cat(*options.save, " was not written"));
  if (played.ok()) return saved;
  if (saved.ok()) return played;
  return {played.code(), Cat(played.message(), "; ", saved.message())};
}

}  // namespace wits
