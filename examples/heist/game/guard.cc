#include "guard.h"

#include <string_view>

namespace heist {
namespace {

using wits::Outcome;

constexpr float kWalkingSpeed = 1.5F;
constexpr float kRunningSpeed = 4.5F;
constexpr float kTurningSpeed = 2;  // Radians a second, when looking around.
constexpr float kSightRange = 13;
constexpr float kSightCosine = 0.5F;  // Sixty degrees to either side.
constexpr float kElbowRoom = 1.2F;
constexpr float kAlarmSeconds = 1;

}  // namespace

void Guard::Take(const wits::Order& order, std::optional<Point> goal) {
  order_ = order;
  goal_ = goal.value_or(at_);
  path_.clear();
  seconds_at_job_ = 0;
  ended_ = false;
}

Outcome Guard::Act(float seconds, const Thief& thief) {
  firing_ = false;
  if (ended_) return Outcome::kNone;
  seconds_at_job_ += seconds;
  const Outcome outcome = Work(seconds, thief);
  ended_ = outcome != Outcome::kNone;
  return outcome;
}

// A job that never reports lasts until the pack gives another.
Outcome Guard::Work(float seconds, const Thief& thief) {
  const std::string_view job = order_.job;
  if (job == "walk" || job == "leave") return Move(kWalkingSpeed * seconds);
  if (job == "run") return Move(kRunningSpeed * seconds);
  if (job == "move_to") {  // The street has no walls.
    path_ = {goal_};
    return Move(kRunningSpeed * seconds);
  }
  if (job == "play_entry") {  // In through the door, which is to the north.
    path_ = {goal_ + Point(0, 2.5F)};
    return Move(kWalkingSpeed * seconds);
  }
  if (job == "pull_alarm") {
    return seconds_at_job_ < kAlarmSeconds ? Outcome::kNone : Outcome::kDone;
  }
  if (job == "look_around") {
    facing_ *= std::polar(1.0F, kTurningSpeed * seconds);
  } else if (job == "face" && goal_ != at_) {
    facing_ = Direction(at_, goal_);
  } else if ((job == "shoot" || job == "suppress") && Sees(thief)) {
    facing_ = Direction(at_, thief.at());
    firing_ = true;
  }
  return Outcome::kNone;
}

Outcome Guard::Move(float stride) {
  if (path_.empty()) path_ = FindPath(at_, goal_);
  if (path_.empty()) return Outcome::kFailed;
  const Point before = at_;
  Advance(at_, path_, stride);
  if (at_ != before) facing_ = Direction(before, at_);
  return path_.empty() ? Outcome::kDone : Outcome::kNone;
}

void Guard::MakeRoom(Point other, float seconds) {
  if (Distance(at_, other) > kElbowRoom) return;
  // Partly sideways, so that two who meet head on pass each other.
  const Point next = at_ + Direction(other, at_) * Point(0.8F, 0.6F) * seconds;
  if (IsWalkable(next)) at_ = next;
}

bool Guard::Sees(const Thief& thief) const {
  return Distance(at_, thief.at()) < kSightRange &&
         (Direction(at_, thief.at()) * std::conj(facing_)).real() >
             kSightCosine &&
         thief.ShowsTo(at_);
}

}  // namespace heist
