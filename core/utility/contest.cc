#include "core/utility/contest.h"

#include <limits>

namespace wits {
namespace {

// The boost of a behavior within its `min_time`.
constexpr float kUnbeatable = std::numeric_limits<float>::infinity();

constexpr float kAlmostOne = 1 - std::numeric_limits<float>::epsilon();
constexpr Lanes kNoBars{};

// Whether so few are left that it pays to move them side by side.
bool AreFew(size_t left, size_t all) { return 8 * left < 5 * all; }

Proposal ProposalOf(const BehaviorSet::Member& member, float priority,
                    Row target, float value, float score) {
  return {.priority = priority,
          .standing = value == kUnbeatable ? Proposal::Standing::kHeld
                                           : Proposal::Standing::kBehavior,
          .value = value,
          .place = member.place,
          .option = member.option,
          .target = target,
          .score = score};
}

}  // namespace

template <typename Use>
void Contest::ForEachContender(const BehaviorSet::Member& member,
                               Use use) const {
  const float priority = activities_.options()[member.option].priority;
  const size_t count = contenders_.count;
  for (size_t i = 0; i < count; ++i) {
    const size_t lane = contenders_.lanes[i];
    const float score = contenders_.scores[i];
    const float value = ValueOf(member.option, lane, score);
    if (value > 0)
      use(lane,
          ProposalOf(member, priority, batch_.target(lane), value, score));
  }
}

void Contest::Propose(std::span<const BehaviorSet::Member> members,
                      Proposals& proposals) {
  for (const BehaviorSet::Member& member : members) {
    if (behaviors_[member.option].weight <= 0) continue;
    const LaneSet open = Screening(member.option, activities_, batch_).ready;
    if (open.empty()) continue;
    const Option& option = activities_.options()[member.option];
    const bool has_rival = leading_ || &member != &members.back();
    // A shared one may be refused, so it must not hide the runners-up.
    if (has_rival && !option.shared()) {
      Challenge(member, open);
    } else {
      Score(member.option, open, kNoBars.data());
      ForEachContender(member, [&](size_t lane, const Proposal& proposal) {
        proposals.Offer(batch_.self(lane), option, proposal);
      });
    }
  }
  if (leading_) OfferLeaders(proposals);
}

void Contest::Weigh(const BehaviorSet::Member& member,
                    std::vector<Weighing>& weighings) {
  const Screening screening(member.option, activities_, batch_);
  Weighing* const by_lane =
      screening.Weigh(member.option, activities_, batch_, weighings);
  if (screening.ready.empty()) return;
  Score(member.option, screening.ready, kNoBars.data());
  ForEachContender(member, [&](size_t lane, const Proposal& proposal) {
    by_lane[lane].fate = Weighing::Fate::kOffered;
    by_lane[lane].proposal = proposal;
  });
}

void Contest::Enter(OptionId id, const LaneSet& open, const float* bars) {
  const float weight = behaviors_[id].weight;
  if (open == batch_.lanes()) {
    return contenders_.EnterAll(weight, bars, batch_.size());
  }
  size_t count = 0;
  for (const size_t lane : open) {
    contenders_.lanes[count] = static_cast<uint32_t>(lane);
    contenders_.scores[count] = weight;
    contenders_.bars[count++] = bars[lane];
  }
  contenders_.Close(count);
}

void Contest::Score(OptionId id, const LaneSet& open, const float* bars) {
  Enter(id, open, bars);
  const size_t all = batch_.size();
  Lanes inputs;
  for (const auto& [node, transfer] : behaviors_[id].considerations) {
    if (AreFew(contenders_.CountAbove(), contenders_.count)) contenders_.Sift();
    const size_t count = contenders_.count;
    if (count == 0) return;
    const float* input = batch_.Evaluate(node);
    if (count < all) {
      Gather(input, contenders_.lanes.data(), count, inputs.data());
      input = inputs.data();
    }
    Consider(transfer, input, count, contenders_.scores.data());
  }
  contenders_.Sift();
}

void Contest::BeginLeading() {
  leading_ = true;
  const size_t count = batch_.size();
  Fill(0, count, values_.data());
  for (size_t lane = 0; lane < count; ++lane) {
    const Activity& activity = activities_[batch_.self(lane)];
    const OptionId option =
        activity.target == batch_.target(lane) ? activity.option : kNoIndex;
    running_[lane] = static_cast<float>(static_cast<int>(option));
  }
}

void Contest::Challenge(const BehaviorSet::Member& member,
                        const LaneSet& open) {
  if (!leading_) BeginLeading();
  const size_t all = batch_.size();
  // A tie may win by its place, so a bar is just below the leader's value.
  Lanes bars;
  ApplyBinary(Op::kMultiply, values_.data(), kAlmostOne, all, bars.data());
  // Where it is running, momentum may lift any score above that.
  const auto option = static_cast<float>(member.option);
  const LaneSet running =
      open & Compare(Op::kEqual, running_.data(), option, all);
  for (const size_t lane : running) bars[lane] = 0;
  Score(member.option, open, bars.data());
  const size_t count = contenders_.count;
  for (size_t i = 0; i < count; ++i) {
    const size_t lane = contenders_.lanes[i];
    const float score = contenders_.scores[i];
    const float value =
        running_[lane] == option ? ValueOf(member.option, lane, score) : score;
    if (value > values_[lane] || (value == values_[lane] && value > 0 &&
                                  member.place < leaders_[lane]->place)) {
      values_[lane] = value;
      scores_[lane] = score;
      leaders_[lane] = &member;
    }
  }
}

inline float Contest::ValueOf(OptionId id, size_t lane, float score) const {
  const Row row = batch_.self(lane);
  const Activity& activity = activities_[row];
  if (activity.option != id || activity.target != batch_.target(lane)) {
    return score;
  }
  return score *
         (activities_.IsHeld(row) ? kUnbeatable : behaviors_[id].momentum);
}

void Contest::OfferLeaders(Proposals& proposals) const {
  const size_t count = batch_.size();
  for (size_t lane = 0; lane < count; ++lane) {
    if (!(values_[lane] > 0)) continue;
    const BehaviorSet::Member& member = *leaders_[lane];
    const Option& option = activities_.options()[member.option];
    proposals.Offer(batch_.self(lane), option,
                    ProposalOf(member, option.priority, batch_.target(lane),
                               values_[lane], scores_[lane]));
  }
}

}  // namespace wits
