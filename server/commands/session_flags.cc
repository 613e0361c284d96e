#include "server/commands/session_flags.h"

#include <utility>

#include "core/base/text.h"
#include "server/commands/save_file.h"

namespace wits {

std::vector<Flag> SessionFlags::Declare(Flags& flags) {
  const Flag pack = flags.OptionalPack(pack_);
  flags.Whole("--seed", seed_, "Seed of a new session").Default("0");
  flags.Path("--load", load_, "Go on from this saved session, with its seed");
  flags.Language(language_, "Of the lines; default: the original");
  flags.MessageLimit(max_line_bytes_, "Size of one line");
  std::vector<Flag> local = flags.SessionLimits(limits_);
  local.push_back(pack);
  return local;
}

absl::StatusOr<SessionStart> SessionFlags::ReadStart() const {
  if (!load_) return SessionStart{.seed = seed_, .language = language_};
  absl::StatusOr<std::string> checkpoint = ReadSaveFile(*load_, limits_.bytes);
  if (!checkpoint.ok()) return checkpoint.status();
  return SessionStart{.checkpoint = *std::move(checkpoint),
                      .language = language_};
}

absl::StatusOr<MovableSession> SessionFlags::Open(
    const SessionStart& start) const {
  const auto pack = OpenPack(pack_);
  if (!pack.ok()) return pack.status();
  absl::StatusOr<MovableSession> session =
      MovableSession::Open(*pack, start, limits_);
  if (session.ok() || !load_) return session;
  return absl::InvalidArgumentError(
      Cat("cannot load ", *load_, ": ", session.status().message()));
}

}  // namespace wits
