#include "server/studio/past.h"

#include <algorithm>
#include <iterator>

namespace wits::studio {
namespace {

// For the moment that is shown, the end of its timeline, and the start.
constexpr size_t kMostPlayers = 3;

}  // namespace

std::list<Player> Past::Borrow(uint64_t tick) {
  const auto distance = [tick](const Player& player) {
    return player.ticks() < tick ? tick - player.ticks() : UINT64_MAX;
  };
  std::list<Player> borrowed;
  const std::lock_guard lock(mutex_);
  const auto nearest = std::ranges::min_element(players_, {}, distance);
  if (nearest != players_.end() && distance(*nearest) <= kTicksPerKeyframe)
    borrowed.splice(borrowed.end(), players_, nearest);
  return borrowed;
}

absl::Status Past::PlayFrom(uint64_t tick,
                            absl::FunctionRef<absl::Status(Player&)> use) {
  std::list<Player> lent = Borrow(tick);
  // The history may have lost the ticks where that one stands.
  if (!lent.empty() && !lent.front().Reach(tick).ok()) lent.clear();
  if (lent.empty()) {
    absl::StatusOr<Player> player = Player::Before(history_, tick);
    if (!player.ok()) return player.status();
    if (auto status = player->Reach(tick); !status.ok()) return status;
    lent.push_back(*std::move(player));
  }
  if (auto status = use(lent.front()); !status.ok()) return status;

  const std::lock_guard lock(mutex_);
  players_.splice(players_.begin(), lent);
  if (players_.size() > kMostPlayers)
    lent.splice(lent.end(), players_, std::prev(players_.end()));
  return absl::OkStatus();
}

void Past::DropPlayers() {
  const std::lock_guard lock(mutex_);
  players_.clear();
}

}  // namespace wits::studio
