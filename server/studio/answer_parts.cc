#include "server/studio/answer_parts.h"

#include <algorithm>
#include <utility>

namespace wits::studio {

std::vector<Diagnostic> Shown(std::vector<Diagnostic> diagnostics) {
  constexpr size_t kMostDiagnostics = 1000;
  std::ranges::stable_sort(diagnostics, {}, &Diagnostic::level);
  diagnostics.resize(std::min(diagnostics.size(), kMostDiagnostics));
  return diagnostics;
}

std::vector<std::string> MessagesOf(std::span<const Notice> notices) {
  std::vector<std::string> messages;
  for (const Notice& notice : notices) messages.push_back(notice.message);
  return messages;
}

absl::StatusOr<WhyNotAnswer> AnswerWhyNot(const SavedTick& saved,
                                          const Inquiry& inquiry) {
  absl::StatusOr<WhyNot> why_not = ExplainWhyNot(saved, inquiry);
  if (!why_not.ok()) return why_not.status();
  return WhyNotAnswer{saved.tick.time, *std::move(why_not)};
}

}  // namespace wits::studio
