#include "core/utility/scorer.h"

#include <limits>

namespace wits {
namespace {

// The boost of a behavior within its `min_time`.
constexpr float kUnbeatable = std::numeric_limits<float>::infinity();

constexpr float kAlmostOne = 1 - std::numeric_limits<float>::epsilon();
constexpr Lanes kNoBars{};

// Whether so few are left that it pays to move them side by side.
bool AreFew(size_t left, size_t all) { return 2 * left < all; }

Proposal ProposalOf(const Listing& member, float priority, Target target,
                    float value, float score) {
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
void Scorer::ForEachScored(const Listing& member, Use use) const {
  const float priority = activities_.options()[member.option].priority;
  const size_t count = scored_.count;
  for (size_t i = 0; i < count; ++i) {
    const size_t lane = scored_.lanes[i];
    const float score = scored_.scores[i];
    const float value = ValueOf(member.option, lane, score);
    if (value > 0)
      use(lane,
          ProposalOf(member, priority, batch_.target(lane), value, score));
  }
}

void Scorer::Propose(std::span<const Listing> members, Proposals& proposals) {
  for (const Listing& member : members) {
    if (!member.weight.may_be_positive()) continue;
    const LaneSet open = Screening(member.option, activities_, batch_).ready;
    if (open.empty()) continue;
    const Option& option = activities_.options()[member.option];
    const bool has_rival = leading_ || &member != &members.back();
    // A contested one may be refused, so it must not hide the runners-up.
    if (has_rival && !option.contested) {
      Challenge(member, open);
    } else {
      Score(member.option, open, kNoBars.data());
      ForEachScored(member, [&](size_t lane, const Proposal& proposal) {
        proposals.Offer(batch_.self(lane), option, proposal);
      });
    }
  }
  if (leading_) OfferLeaders(proposals);
}

void Scorer::Weigh(const Listing& member, std::vector<Weighing>& weighings) {
  const Screening screening(member.option, activities_, batch_);
  Weighing* const by_lane =
      screening.Weigh(member.option, activities_, batch_, weighings);
  if (screening.ready.empty()) return;
  Score(member.option, screening.ready, kNoBars.data());
  ForEachScored(member, [&](size_t lane, const Proposal& proposal) {
    by_lane[lane].fate = Weighing::Fate::kOffered;
    by_lane[lane].proposal = proposal;
  });
}

void Scorer::Enter(OptionId id, const LaneSet& open, const float* bars) {
  const Amount weight = behaviors_[id].weight;
  if (open == batch_.lanes() && !weight.varies()) {
    return scored_.EnterAll(batch_.InLane(weight, 0), bars, batch_.size());
  }
  size_t count = 0;
  for (const size_t lane : open) {
    scored_.lanes[count] = static_cast<uint32_t>(lane);
    scored_.scores[count] = batch_.InLane(weight, lane);
    scored_.own_bars[count++] = bars[lane];
  }
  scored_.Close(count);
}

void Scorer::Score(OptionId id, const LaneSet& open, const float* bars) {
  Enter(id, open, bars);
  size_t above = scored_.count;
  Lanes inputs;
  for (const auto& [written, node, transfer] : behaviors_[id].considerations) {
    if (AreFew(above, scored_.count)) scored_.Sift();
    const float* input = batch_.Evaluate(node);
    if (!scored_.are_all()) {
      Gather(input, scored_.lanes.data(), scored_.count, inputs.data());
      input = inputs.data();
    }
    above = Consider(transfer, input, scored_.count, scored_.scores.data(),
                     scored_.bars);
    if (above == 0) return scored_.Close(0);
  }
  scored_.Sift();
}

void Scorer::BeginLeading() {
  leading_ = true;
  const size_t count = batch_.size();
  Fill(0, count, values_.data());
  Fill(0, count, bars_.data());
  for (size_t lane = 0; lane < count; ++lane) {
    const Activity& activity = activities_[batch_.self(lane)];
    const OptionId option =
        activity.target == batch_.target(lane) ? activity.option : kNoIndex;
    running_[lane] = static_cast<float>(static_cast<int>(option));
    if (option != kNoIndex) running_options_ |= uint64_t{1} << option % 64;
  }
}

void Scorer::Challenge(const Listing& member, const LaneSet& open) {
  if (!leading_) BeginLeading();
  // Where it is running, momentum may lift any score above the leader's.
  const auto option = static_cast<float>(member.option);
  LaneSet running;
  if ((running_options_ >> member.option % 64 & 1) != 0)
    running =
        open & Compare(Op::kEqual, running_.data(), option, batch_.size());
  for (const size_t lane : running) bars_[lane] = 0;
  Score(member.option, open, bars_.data());

  // A tie may win by its place, so a bar is just below the leader's value.
  for (const size_t lane : running) bars_[lane] = values_[lane] * kAlmostOne;
  const size_t count = scored_.count;
  for (size_t i = 0; i < count; ++i) {
    const size_t lane = scored_.lanes[i];
    const float score = scored_.scores[i];
    const float value =
        running_[lane] == option ? ValueOf(member.option, lane, score) : score;
    if (value > values_[lane] || (value == values_[lane] && value > 0 &&
                                  member.place < leaders_[lane]->place)) {
      values_[lane] = value;
      bars_[lane] = value * kAlmostOne;
      scores_[lane] = score;
      leaders_[lane] = &member;
    }
  }
}

inline float Scorer::ValueOf(OptionId id, size_t lane, float score) const {
  const Row row = batch_.self(lane);
  const Activity& activity = activities_[row];
  if (activity.option != id || activity.target != batch_.target(lane)) {
    return score;
  }
  return score *
         (activities_.IsHeld(row) ? kUnbeatable : behaviors_[id].momentum);
}

void Scorer::OfferLeaders(Proposals& proposals) const {
  const size_t count = batch_.size();
  for (size_t lane = 0; lane < count; ++lane) {
    if (!(values_[lane] > 0)) continue;
    const Listing& member = *leaders_[lane];
    const Option& option = activities_.options()[member.option];
    proposals.Offer(batch_.self(lane), option,
                    ProposalOf(member, option.priority, batch_.target(lane),
                               values_[lane], scores_[lane]));
  }
}

}  // namespace wits
