#include "thief.h"

#include <array>
#include <cstdint>

namespace heist {
namespace {

constexpr float kSneakingSpeed = 2.2F;
constexpr float kFleeingSpeed = 6;
constexpr float kDuckingSeconds = 6;
constexpr float kSmokeSeconds = 6;
constexpr float kSmokeRadius = 4.5F;

constexpr Point kWindow = {1, 35};
constexpr Point kCoinLands = {2, 20};

enum class Deed : std::uint8_t { kThrowCoin, kTakeJewel, kHide, kEscape };

struct Leg {
  Point to;
  Deed deed;
  float wait = 0;  // Afterwards, in seconds.
};

constexpr std::array<Leg, 4> kPlan = {{{{4, 31}, Deed::kThrowCoin, 2},
                                       {{32, 20}, Deed::kTakeJewel, 3},
                                       {{55, 29}, Deed::kHide, 60},
                                       {{63, 1}, Deed::kEscape}}};

}  // namespace

Thief::Thief(Chronicle& chronicle, float delay)
    : chronicle_(chronicle), at_(kWindow), wait_(3 + delay) {}

std::optional<Noise> Thief::Play(float seconds, const Danger& danger) {
  if (finished_) return std::nullopt;
  smoke_left_ -= seconds;
  if (ducked_for_ > 0 || (danger.under_fire && smoke_left_ <= 0)) {
    Duck(seconds);
    return std::nullopt;
  }
  wait_ -= seconds;
  if (wait_ > 0 || (hidden_ && danger.guard_near)) return std::nullopt;
  hidden_ = false;
  if (path_.empty()) path_ = FindPath(at_, kPlan[next_leg_].to);
  Advance(at_, path_, seconds * (fleeing_ ? kFleeingSpeed : kSneakingSpeed));
  return path_.empty() ? Arrive() : std::nullopt;
}

bool Thief::ShowsTo(Point eye) const {
  if (hidden_ || finished_ || !IsInView(eye, at_)) return false;
  if (smoke_left_ <= 0) return true;
  // The point of the line of sight that is nearest to the smoke.
  const Point along = Direction(eye, at_);
  const float reach = std::clamp(((smoke_at_ - eye) * std::conj(along)).real(),
                                 0.0F, Distance(eye, at_));
  return Distance(eye + along * reach, smoke_at_) > kSmokeRadius;
}

void Thief::Duck(float seconds) {
  if (ducked_for_ == 0) chronicle_.Note(at_, "The thief ducks");
  ducked_for_ += seconds;
  if (ducked_for_ < kDuckingSeconds) return;
  if (smoke_bombs_ == 0) {
    chronicle_.Note(at_, "The thief gives himself up");
    finished_ = true;
    return;
  }
  chronicle_.Note(at_, "The thief drops smoke", kSmokeRadius);
  --smoke_bombs_;
  smoke_at_ = at_;
  smoke_left_ = kSmokeSeconds;
  ducked_for_ = wait_ = 0;
  fleeing_ = true;
}

std::optional<Noise> Thief::Arrive() {
  const Leg& leg = kPlan[next_leg_++];
  wait_ = leg.wait;
  switch (leg.deed) {
    case Deed::kThrowCoin:
      chronicle_.Note(kCoinLands, "A coin lands");
      return Noise{kCoinLands, 14};
    case Deed::kTakeJewel:
      chronicle_.Note(at_, "Glass breaks");
      return Noise{at_, 20};
    case Deed::kHide:
      chronicle_.Note(at_, "The thief hides");
      hidden_ = true;
      fleeing_ = false;
      break;
    case Deed::kEscape:
      chronicle_.Note(at_, "The thief escapes");
      finished_ = true;
      break;
  }
  return std::nullopt;
}

}  // namespace heist
