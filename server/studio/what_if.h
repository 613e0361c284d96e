#ifndef WITS_SERVER_STUDIO_WHAT_IF_H_
#define WITS_SERVER_STUDIO_WHAT_IF_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

#include "server/recording/replay_diff.h"
#include "server/studio/matches.h"

namespace wits::studio {

// Plays a match again on an edited pack, up to the first decision that differs.
// Thread safe.
class WhatIf {
 public:
  struct Progress {
    // The ticks that have been compared.
    TickRange played;
    // Whether the match was not on the pack that was edited, so that more than
    // the edit may differ.
    bool other_pack = false;
    std::optional<ReplayDiff::Difference> difference;
  };

  // If the match was moved to the revision `base` at some tick, and is still on
  // it, the replay starts there.
  WhatIf(std::shared_ptr<const Pack> edited, std::string base)
      : edited_(std::move(edited)), base_(std::move(base)) {}

  // Goes on for a little while. It starts again if `run` has lost the ticks
  // that it had come to.
  absl::StatusOr<Progress> GoOn(const MatchRun& run);

 private:
  absl::Status Start(const MatchRun& run);
  absl::Status CompareNext(Player& player);

  const std::shared_ptr<const Pack> edited_;
  const std::string base_;

  std::mutex mutex_;
  std::optional<Player> player_;  // Until a difference is found.
  Progress progress_;
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_WHAT_IF_H_
