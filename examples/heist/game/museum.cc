#include "museum.h"

#include <string>
#include <variant>
#include <vector>

namespace heist {
namespace {

// Museums stand in rows, out of each other's earshot.
Point OriginOf(int number) {
  constexpr int kInRow = 32;
  constexpr float kSpacing = 150;
  const int row = number / kInRow;
  return kSpacing *
         Point(static_cast<float>(number % kInRow), static_cast<float>(row));
}

// Thieves start at different times, so that many museums are at every stage.
float DelayOf(int number) { return static_cast<float>(number * 37 % 100); }

}  // namespace

Museum::Museum(wits::Client& client, Chronicle& chronicle, int number)
    : client_(client),
      chronicle_(chronicle),
      origin_(OriginOf(number)),
      next_id_(number * kIds + 1),
      thief_(chronicle, DelayOf(number)),
      thief_id_(Add("thief", thief_.at())) {
  if (number == 0) Add("director", kControlRoom);
  for (const Point at : kPanels) fixtures_[Add("panel", at)] = at;
  const wits::EntityId first_post = next_id_;
  for (const Point at : kPosts) fixtures_[Add("post", at)] = at;

  for (const Beat& beat : kBeats) {
    const Point at = kPosts[beat.posts.back()];
    const wits::EntityId id = Add("guard", at);
    guards_.try_emplace(id, beat.guard, at);
    std::vector<wits::EntityId> route;
    route.reserve(beat.posts.size());
    for (const int post : beat.posts) route.push_back(first_post + post);
    client_.SetValue(id, client_.FactNamed("route"), route);
    client_.SetEntity(id, player_, thief_id_);
    client_.SetGroup(id, beat.squad + std::to_string(number));
  }
}

void Museum::Step(float seconds) {
  PlayThief(seconds);
  std::vector<wits::EntityId> gone;
  for (auto& [id, guard] : guards_) {
    const wits::Outcome outcome = guard.Act(seconds, thief_);
    for (const auto& [other_id, other] : guards_) {
      if (other_id != id) guard.MakeRoom(other.at(), seconds);
    }
    Place(id, guard.at());
    const bool sees = guard.Sees(thief_);
    client_.SetEntity(id, sees_, sees ? thief_id_ : 0);
    if (outcome != wits::Outcome::kNone && !Finish(id, guard, outcome)) {
      gone.push_back(id);
    }
    chronicle_.Trace(guard.name(), guard.order().option, guard.at());
    chronicle_.Sight(guard.name(), sees, thief_.at());
    if (guard.firing()) chronicle_.Shot(guard.name(), thief_.at());
  }
  for (const wits::EntityId id : gone) {
    client_.Remove(id);
    guards_.erase(id);
  }
}

void Museum::Obey(const wits::Spawn& spawn) {
  const Point at = kStreet.at(spawn.point);
  const std::string name = "Officer" + std::to_string(++officers_);
  guards_.try_emplace(spawn.id, name, at);
  client_.SetBool(spawn.id, client_.FactNamed("alive"), true);
  client_.SetEntity(spawn.id, player_, thief_id_);
  Place(spawn.id, at);
  chronicle_.Tell(name + " arrives with " + spawn.group);
}

void Museum::Obey(const wits::Order& order) {
  const auto found = guards_.find(order.id);
  if (found == guards_.end()) return;  // The director has no body.
  const std::optional<Point> goal = GoalOf(order);
  found->second.Take(order, goal);
  chronicle_.Order(found->second.name(), order, goal);
}

void Museum::Obey(const wits::Line& line) {
  const auto found = guards_.find(line.id);
  if (found == guards_.end()) {
    chronicle_.Say("Control", kControlRoom, line.text);
  } else {
    chronicle_.Say(found->second.name(), found->second.at(), line.text);
  }
}

wits::EntityId Museum::Add(std::string_view archetype, Point at) {
  client_.AddEntity(next_id_, archetype);
  Place(next_id_, at);
  return next_id_++;
}

void Museum::Place(wits::EntityId id, Point at) {
  const wits::Position position = InWorld(at);
  client_.SetNumber(id, x_, position[0]);
  client_.SetNumber(id, y_, position[1]);
}

wits::Position Museum::InWorld(Point at) const {
  return {(origin_ + at).real(), (origin_ + at).imag(), 0};
}

// The thief is no goal: a guard finds him with its eyes or not at all.
std::optional<Point> Museum::GoalOf(const wits::Order& order) const {
  if (order.at) return Point((*order.at)[0], (*order.at)[1]) - origin_;
  if (fixtures_.contains(order.target)) return fixtures_.at(order.target);
  for (const auto& [name, value] : order.params) {
    if (name == "point") return kStreet.at(std::get<std::string>(value));
  }
  return std::nullopt;
}

void Museum::PlayThief(float seconds) {
  Danger danger;
  for (const auto& [id, guard] : guards_) {
    if (guard.firing()) danger.under_fire = true;
    if (Distance(guard.at(), thief_.at()) < 9) danger.guard_near = true;
  }
  if (const auto noise = thief_.Play(seconds, danger)) Sound(*noise);
  Place(thief_id_, thief_.at());
  chronicle_.Trace("thief", "thief", thief_.at());
}

void Museum::Sound(const Noise& noise) {
  for (const auto& [id, guard] : guards_) {
    // A wall in between halves how far it carries.
    const float range = noise.range / (IsInView(guard.at(), noise.at) ? 1 : 2);
    if (Distance(guard.at(), noise.at) > range) continue;
    client_.AddEvent(
        {.id = id, .name = "noise", .facts = {{"at", InWorld(noise.at)}}});
  }
}

bool Museum::Finish(wits::EntityId id, const Guard& guard,
                    wits::Outcome outcome) {
  const wits::Order& order = guard.order();
  client_.AddReport({.id = id, .order = order.order, .status = outcome});
  if (order.job == "pull_alarm") {
    chronicle_.Note(guard.at(), "The bell rings");
  } else if (order.job == "play_entry") {
    client_.SetValue(id, client_.FactNamed("zone"), "museum");
    client_.SetPosition(id, client_.FactNamed("way_out"), InWorld(guard.at()));
  } else if (order.job == "leave") {
    chronicle_.Tell(guard.name() + " leaves");
    return false;
  }
  return true;
}

}  // namespace heist
