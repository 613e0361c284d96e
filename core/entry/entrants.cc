#include "core/entry/entrants.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {

void Entrants::Begin(Row row, ArenaId arena) {
  entrants_[row] = {.step = Step::kArrived, .arena = arena};
  entering_.push_back(row);
  if (arena != kNoIndex) DrawAgain(row);
}

void Entrants::StartStep(Row row, Step step) {
  Entrant& entrant = entrants_[row];
  Random random =
      scene_.clock.Draws(scene_.facts.roster().id(row), Hash("entry timeout"));
  entrant.step = step;
  entrant.since = scene_.clock.now;
  entrant.deadline =
      entrant.since + arenas_[entrant.arena].timeout.Draw(random);
}

void Entrants::DrawAgain(Row row) {
  Entrant& entrant = entrants_[row];
  const Arena& arena = arenas_[entrant.arena];
  const auto zone = std::ranges::find(
      arena.zones, ToIndex(scene_.facts.Get(row, kZone)), &Arena::Zone::symbol);
  if (zone == arena.zones.end()) {
    if (arena.approach != kNoIndex) return Approach(row, Nearest(row));
    entrant.step = Step::kArrived;
    return orders_.Stop(row);
  }
  Random random =
      scene_.clock.Draws(scene_.facts.roster().id(row), Hash("entry point"));
  entrant.point = zone->entry_points[random.Below(zone->entry_points.size())];
  StartStep(row, Step::kMove);
  Order& order = orders_.Give(row);
  order.job = kMoveJob;
  AddParam("point", arena.point_names[entrant.point], order);
}

void Entrants::AddParam(const char* name, const std::string& text,
                        Order& order) {
  if (orders_.Affords(text.size())) order.params.push_back({name, text});
}

void Entrants::Approach(Row row, Row target) {
  Entrant& entrant = entrants_[row];
  StartStep(row, Step::kApproach);
  entrant.target = scene_.facts.roster().id(target);
  if (target == kNobody) return orders_.Stop(row);
  Order& order = orders_.Give(row);
  order.job = kApproachJob;
  order.target = entrant.target;
  order.params = {{"radius", Widen(arenas_[entrant.arena].radius)}};
}

void Entrants::Advance(std::span<Outcome> outcomes) {
  for (const Row row : entering_) {
    if (has_begun(row)) outcomes[row] = Advance(row);
  }
}

std::string_view Entrants::JobOf(Row row) const {
  if (entrants_[row].step == Step::kMove) return kMoveJob;
  if (entrants_[row].step == Step::kPlay) return kPlayJob;
  return TargetOf(row) == 0 ? std::string_view() : kApproachJob;
}

Outcome Entrants::Advance(Row row) {
  const Entrant& entrant = entrants_[row];
  if (entrant.step == Step::kArrived) return Outcome::kDone;
  const Outcome reported = orders_.reported(row);
  if (reported == Outcome::kFailed) {
    DrawAgain(row);
  } else if (entrant.step == Step::kApproach) {
    return AdvanceApproach(row, reported);
  } else if (const Arena::EntryPoint& point =
                 arenas_[entrant.arena].entry_points[entrant.point];
             entrant.step == Step::kMove &&
             (reported == Outcome::kDone ||
              IsWithin(row, point.at, point.within))) {
    StartStep(row, Step::kWait);
    orders_.Stop(row);
  } else if (reported == Outcome::kDone ||
             scene_.clock.Passed(entrant.deadline)) {
    DrawAgain(row);
  }
  return entrant.step == Step::kArrived ? Outcome::kDone : Outcome::kNone;
}

Outcome Entrants::AdvanceApproach(Row row, Outcome reported) {
  Entrant& entrant = entrants_[row];
  const Row target = Nearest(row);
  if (reported == Outcome::kDone ||
      IsWithin(row, PositionOf(scene_.facts, target),
               arenas_[entrant.arena].radius)) {
    entrant.step = Step::kArrived;
    orders_.Stop(row);
    return Outcome::kDone;
  }
  if (scene_.clock.Passed(entrant.deadline)) {
    DrawAgain(row);
  } else if (scene_.facts.roster().id(target) != entrant.target) {
    Approach(row, target);
  }
  return Outcome::kNone;
}

Row Entrants::Nearest(Row row) {
  found_.clear();
  scene_.sets.AppendMembers(
      {SetRef::Kind::kSearch, arenas_[entrants_[row].arena].approach}, row, row,
      1, found_);
  return found_.empty() ? kNobody : found_.front();
}

bool Entrants::IsWithin(Row row, const Position& of, float radius) const {
  return Distance(PositionOf(scene_.facts, row), of) <= radius;
}

void Entrants::GrantPoints() {
  std::erase_if(entering_, [&](Row row) { return !has_begun(row); });
  std::ranges::sort(entering_);
  entering_.erase(std::ranges::unique(entering_).begin(), entering_.end());
  in_use_.clear();
  found_.clear();
  for (const Row row : entering_) {
    const Entrant& entrant = entrants_[row];
    if (entrant.step == Step::kPlay)
      in_use_.emplace(entrant.arena, entrant.point);
    if (entrant.step == Step::kWait) found_.push_back(row);
  }
  std::ranges::sort(found_, {}, [&](Row row) {
    return std::pair(entrants_[row].since, scene_.facts.roster().id(row));
  });
  for (const Row row : found_) {
    const Entrant& entrant = entrants_[row];
    if (!in_use_.emplace(entrant.arena, entrant.point).second) continue;
    const Arena& arena = arenas_[entrant.arena];
    StartStep(row, Step::kPlay);
    Order& order = orders_.Give(row);
    order.job = kPlayJob;
    AddParam("animation", arena.entry_points[entrant.point].animation, order);
    AddParam("point", arena.point_names[entrant.point], order);
  }
}

void Entrants::Save(Row row, ArchiveWriter& out) const {
  const auto& [step, arena, point, target, since, deadline] = entrants_[row];
  out.Put<uint8_t>(static_cast<uint8_t>(step));
  if (step == Step::kNone || step == Step::kArrived) return;
  out.PutText(arenas_.names()[arena]);
  out.PutText(step == Step::kApproach ? std::string_view()
                                      : arenas_[arena].point_names[point]);
  out.Put<uint64_t>(target);
  out.Put<double>(since);
  out.Put<double>(deadline);
}

void Entrants::Load(Row row, CheckpointReader& in) {
  Entrant entrant{.step = Step{in.Get<uint8_t>()}};
  if (entrant.step > Step::kArrived) return in.Fail();
  if (entrant.step != Step::kNone && entrant.step != Step::kArrived) {
    entrant.arena = arenas_.names().Find(in.GetText());
    const std::string_view point = in.GetText();
    entrant.target = in.Get<uint64_t>();
    entrant.since = in.GetTime();
    entrant.deadline = in.GetTime();
    // If the pack has lost what the step needs, the entry begins again.
    if (entrant.arena == kNoIndex) return;
    const Arena& arena = arenas_[entrant.arena];
    entrant.point = arena.point_names.Find(point);
    if ((entrant.step == Step::kApproach ? arena.approach : entrant.point) ==
        kNoIndex)
      return;
  }
  entrants_[row] = entrant;
  if (has_begun(row)) entering_.push_back(row);
}

}  // namespace wits
