#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/explain/json.h"
#include "core/session/movable_session.h"
#include "server/commands/flags.h"
#include "server/commands/lines.h"
#include "server/commands/session_flags.h"

namespace wits {
namespace {

struct ExplainOptions {
  SessionFlags session;
  Inquiry inquiry;
  bool json = false;
};

// The entity's last tick is the input's last, or the one before its removal. So
// each tick is held back until the next has been read.
absl::StatusOr<SavedTick> FindLastTick(const ExplainOptions& options,
                                       MovableSession& session) {
  const EntityId id = options.inquiry.id;
  std::optional<SavedTick> last;
  std::optional<Tick> held;
  Decisions decisions;
  const auto step_held = [&](bool may_be_last) {
    if (!may_be_last) return session.Step(*held, decisions);
    SavedTick saved = session.SaveTick(*held);
    Explanation explanation;
    absl::Status status = session.Step(*held, decisions, id, &explanation);
    if (explanation.exists) last = std::move(saved);
    return status;
  };
  absl::Status status = ReadLines(
      std::cin, options.session.max_line_bytes(), [&](std::string_view line) {
        Tick next;
        absl::Status read = ParseByName(line, next);
        if (read.ok() && held)
          read = step_held(std::ranges::count(next.removed, id) > 0);
        held = std::move(next);
        return read;
      });
  if (!status.ok()) return status;
  if (!held) {
    return absl::InvalidArgumentError(
        "there is no tick on standard input; give the lines that `wits run` "
        "takes");
  }
  if (status = step_held(true); !status.ok()) return status;
  if (!last) return absl::NotFoundError(Cat("no tick has an entity ", id));
  return *std::move(last);
}

absl::Status ExplainInput(const ExplainOptions& options) {
  absl::StatusOr<MovableSession> session = options.session.Open();
  if (!session.ok()) return session.status();
  const absl::StatusOr<SavedTick> saved = FindLastTick(options, *session);
  if (!saved.ok()) return saved.status();
  const absl::StatusOr<Account> account = Explain(*saved, options.inquiry);
  if (!account.ok()) return account.status();
  std::cout << (options.json ? ToJsonLine(*account) + "\n" : ToText(*account));
  return absl::OkStatus();
}

}  // namespace

Action DeclareExplain(Flags& flags) {
  auto options = std::make_shared<ExplainOptions>();
  flags.Whole("--id", options->inquiry.id, "The entity", 1).Required();
  flags.Text(
      "--why-not", "NAME", options->inquiry.about,
      "Say what kept this option or rule out, and what would let it win");
  flags.Switch("--json", options->json, "Print one JSON object");
  options->session.Declare(flags);
  return [options] { return ExplainInput(*options); };
}

}  // namespace wits
