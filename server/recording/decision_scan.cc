#include "server/recording/decision_scan.h"

#include <variant>

namespace wits {

absl::Status ScanDecisions(
    History& history, uint64_t first, uint64_t last,
    absl::FunctionRef<void(uint64_t, const Decisions&)> visit) {
  absl::StatusOr<History::Bookmark> at = history.BookmarkBefore(first);
  if (!at.ok()) return at.status();
  while (at->ticks < last) {
    const absl::StatusOr<History::Entry> entry = history.Read(at->position);
    if (!entry.ok()) return entry.status();
    if (std::holds_alternative<std::monostate>(*entry)) break;
    const auto* tick = std::get_if<RecordedTick>(&*entry);
    if (tick != nullptr && ++at->ticks >= first)
      visit(at->ticks, tick->decisions);
  }
  return absl::OkStatus();
}

}  // namespace wits
