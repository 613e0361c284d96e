#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/session/session.h"
#include "proto/json.h"
#include "server/commands/decider.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/packs.h"
#include "server/commands/remote_decider.h"
#include "server/commands/save_file.h"

namespace wits {
namespace {

struct RunOptions {
  PackPath pack;
  RemotePlay remote;
  uint64_t seed = 0;
  std::optional<std::string> load;
  std::optional<std::string> save;
  Limits limits;
  size_t max_line_bytes = kDefaultLineBytes;
};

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
  if (options.remote.is_chosen()) {
    return options.remote.Connect(options.seed, *checkpoint);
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

}  // namespace

Action DeclareRun(Flags& flags) {
  auto options = std::make_shared<RunOptions>();
  const Flag pack = flags.OptionalPack(options->pack);
  flags.Whole("--seed", options->seed, "Seed of a new session").Default("0");
  flags.Path("--load", options->load,
             "Go on from this saved session, with its seed");
  flags.Path("--save", options->save, "Save the session here at the end");
  Flag remote = options->remote.Declare(flags);
  remote.Excludes(pack);
  for (const Flag limit : flags.SessionLimits(options->limits)) {
    remote.Excludes(limit);
  }
  flags.MessageLimit(options->max_line_bytes, "Size of one line");
  return [options] { return Run(*options); };
}

}  // namespace wits
