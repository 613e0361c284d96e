#include "core/brain/director.h"

#include <algorithm>
#include <utility>

namespace wits {

using News = OptionRunner::News;

Director::Director(const NpcProgram& program, const ExprProgram& expressions,
                   Spawner& spawner, Deriver& deriver, Batch& batch,
                   const Limits& limits)
    : program_(program),
      spawner_(spawner),
      deriver_(deriver),
      batch_(batch),
      effects_(batch, says_, spawner),
      orders_(roster_, limits.bytes),
      columns_(program, expressions,
               {brains_, activities_, joint_actions_, entrants_, orders_},
               facts_) {}

void Director::Admit(std::span<const Row> added, std::span<const Row> recast) {
  const Row rows = roster_.row_count();
  orders_.Resize(rows);
  activities_.Resize(rows);
  brains_.Resize(rows);
  entrants_.Resize(rows);
  for (const Row row : added) {
    orders_.Forget(row);
    activities_.Forget(row);
    turns_.Forget(row);
  }
  // Their options end later, as a cooldown may need derived facts.
  for (const Row row : recast) brains_.Restart(row);
}

void Director::BeginTick() {
  batch_.scene().places.BeginTick();
  brains_.UpdateStateTimes();
  columns_.Fill();
}

std::span<const Say> Director::Decide(std::span<const Report> reports,
                                      const Decisions* heard, Notices& notices,
                                      std::vector<Order>& orders,
                                      TickStats& stats) {
  says_.clear();
  orders_.BeginTick(orders);
  orders_.TakeReports(reports, notices);
  runner_.BeginTick(roster_.row_count());
  ListActive();
  stats.npcs = static_cast<uint32_t>(active_.size());
  Review();
  BeginWatching();
  MoveBrains();
  if (heard == nullptr && orders_.any_astray()) RestateOrders();

  ChoiceRecord watched{watched_};
  Settle(watched_ == kNobody ? nullptr : &watched);
  // What is left of the proposals cannot be acted on.
  if (!batch_.scene().sets.work().MayGoOn()) return {};
  if (watched_ != kNobody) {
    watcher_->AfterSettling({brains_.state_of(watched_), brains_.exit_uses(),
                             watched, activities_, proposals_, joint_actions_,
                             recruiter_.recruits()});
  }
  Adopt();
  entrants_.GrantPoints();
  runner_.Announce(proposals_, says_, stats);
  NoteEndings();
  for (const Row row : failed_) brains_.Fail(row);
  // The next tick derives all anew.
  effects_.TakeWritten();

  const auto state_of = [this](Row row) { return StateName(row); };
  if (heard == nullptr) {
    orders_.Publish(state_of, orders);
  } else {
    orders_.Reconcile(state_of, heard->orders);
  }
  SortSays();
  return says_;
}

inline void Director::TakeOutOfPlay(Row row) {
  endings_.TakeOutOfPlay(row);
  entrants_.Forget(row);
}

void Director::ListActive() {
  const float* const alive = facts_.column(kAlive);
  const float* const paused = facts_.column(kPaused);
  const Row end = roster_.row_count();
  active_.resize(end);
  Row* next = active_.data();
  for (Row row = kFirstEntityRow; row < end; ++row) {
    if (!(alive[row] > 0)) {
      TakeOutOfPlay(row);
      brains_.Restart(row);
    } else if (paused[row] > 0) {
      TakeOutOfPlay(row);
      brains_.Suspend(row);
    } else if (brains_.state_of(row) != kNoIndex) {
      *next++ = row;
    } else {
      TakeOutOfPlay(row);  // It may have had another archetype until now.
      if (brains_.IsNpc(row)) {
        *next++ = row;
      } else {
        orders_.Stop(row);
      }
    }
  }
  active_.resize(next - active_.data());
}

void Director::Review() {
  outcomes_.assign(roster_.row_count(), Outcome::kNone);
  reviewer_.Review(active_, outcomes_);
  for (const Row row : reviewer_.modified()) runner_.Tell(row, News::kModifier);
  endings_.Conclude();
  for (const Row row : endings_.advanced()) runner_.Tell(row, News::kNextStep);
  NoteEndings();
  if (endings_.ended().empty()) history_.Refresh();
  entrants_.Advance(outcomes_);
}

// What comes of a part in another's joint action does not move a brain.
void Director::NoteEndings() {
  failed_.clear();
  for (const Ending& ending : endings_.ended()) {
    columns_.SetLeader(ending.row, kNobody);
    if (ending.was_partner || ending.cause == Ending::Cause::kOutOfPlay)
      continue;
    outcomes_[ending.row] = ending.option;
    if (ending.option == Outcome::kFailed &&
        StateOf(ending.row).failed != kNoIndex)
      failed_.push_back(ending.row);
  }
  if (!endings_.ended().empty()) history_.Refresh();
}

// For those who have lost their partners since brains moved. They have not
// entered a state in this tick, and are in no joint action any more.
void Director::MoveFailedLeaders() {
  if (failed_.empty()) return;
  std::ranges::sort(failed_);
  for (const Row row : brains_.Move(failed_, outcomes_)) Enter(row);
}

void Director::BeginWatching() {
  watched_ = watcher_ == nullptr ? kNobody : roster_.Find(watcher_->watched());
  if (!std::ranges::binary_search(active_, watched_)) watched_ = kNobody;
  brains_.Watch(watched_);
  if (watched_ != kNobody)
    watcher_->BeforeMove(watched_, brains_.state_of(watched_));
}

void Director::MoveBrains() {
  if (effects_.TakeWritten()) deriver_.Recount();
  for (const Row row : brains_.Move(active_, outcomes_)) Enter(row);
  endings_.Conclude();
  NoteEndings();
  MoveFailedLeaders();
}

void Director::Enter(Row row) {
  const State& state = StateOf(row);
  endings_.Interrupt(row);
  entrants_.Forget(row);
  // Entering a state is news even if nothing comes of it.
  if (!state.name.empty()) orders_.Give(row);
  if (state.kind == State::Kind::kEntry) {
    entrants_.Begin(
        row, state.arena == kNoIndex ? spawner_.arena_of(row) : state.arena);
  }
}

// Whoever is not active is given an order when it next is.
void Director::RestateOrders() {
  for (const Row row : active_) {
    if (!orders_.IsAstray(row) || orders_.HasDraft(row)) continue;
    if (entrants_.has_begun(row)) {
      Enter(row);
    } else {
      orders_.Give(row);
      runner_.Tell(row, News::kRestated);
    }
  }
}

void Director::Settle(ChoiceRecord* record) {
  if (effects_.TakeWritten()) deriver_.Recount();
  columns_.BeginRounds(active_);
  proposals_.BeginTick();
  proposer_.Propose(active_, record);
  claims_.Begin(record);
  recruiter_.BeginTick(record);
  do {
    for (Row leader = claims_.Settle(); leader != kNobody;
         leader = claims_.Settle())
      recruiter_.Serve(leader);
  } while (BreakUpPreempted(record));
  claims_.Finish();
}

// All whose options end by that choose again, so none waits a tick.
bool Director::BreakUpPreempted(ChoiceRecord* record) {
  const auto check = [&](Row row, float priority) {
    const Proposal& choice = claims_.ChoiceOf(row);
    if (claims_.IsPinned(row) || choice.option != activities_[row].option ||
        choice.priority != priority)
      endings_.Interrupt(row);
  };
  for (const auto& [leader, action] : joint_actions_.actions()) {
    check(leader, action.priority);
    for (const JointActions::Partner& partner : action.partners)
      check(partner.row, action.priority);
  }
  endings_.Conclude();
  if (endings_.ended().empty()) return false;
  NoteEndings();
  MoveFailedLeaders();

  freed_.clear();
  for (const Ending& ending : endings_.ended()) {
    if (claims_.IsPinned(ending.row)) continue;
    freed_.push_back(ending.row);
    proposals_.Withdraw(ending.row);
    if (record != nullptr && record->row == ending.row) *record = {ending.row};
  }
  std::ranges::sort(freed_);
  proposer_.Propose(freed_, record);
  roster_.SortById(freed_);
  for (const Row row : freed_) claims_.Reenter(row);
  return true;
}

void Director::Adopt() {
  std::span<const Recruiter::Recruit> recruits = recruiter_.recruits();
  for (const Recruiter::Recruit& recruit : recruits)
    runner_.Tell(recruit.partner.row, News::kStarted);
  for (const Row row : active_) {
    const Proposal& choice = proposals_.best(row);
    if (choice.option == kNoIndex) {
      if (entrants_.has_begun(row)) continue;
      brains_.Fail(row);
    }
    runner_.Adopt(row, choice);
  }
  for (const Row leader : recruiter_.leaders()) {
    joint_actions_.Form(leader);
    columns_.SetLeader(leader, leader);
    for (; !recruits.empty() && recruits[0].leader == leader;
         recruits = recruits.subspan(1))
      joint_actions_.Add(leader, recruits[0].partner);
  }
}

// As std::stable_sort would, without the memory that it allocates.
void Director::SortSays() {
  for (uint32_t turn = 0; turn < says_.size(); ++turn) says_[turn].turn = turn;
  std::ranges::sort(says_, {}, [&](const Say& say) {
    return std::pair(roster_.id(say.speaker), say.turn);
  });
}

std::string_view Director::StateName(Row row) const {
  if (brains_.state_of(row) == kNoIndex) return {};
  return StateOf(row).name;
}

std::string_view Director::OptionName(Row row) const {
  const OptionId option = activities_[row].option;
  if (option >= program_.options.names().size()) return {};
  return program_.options[option].name;
}

std::optional<Position> Director::PlaceOf(Row row) const {
  if (!activities_[row].running() || !Places::IsPlace(activities_.AimOf(row)))
    return std::nullopt;
  return batch_.scene().places[activities_.AimOf(row)].at;
}

size_t Director::bytes() const {
  constexpr size_t kOtherBytesPerRow = 128;
  return roster_.row_count() * (activities_.row_bytes() + kOtherBytesPerRow) +
         orders_.text_bytes() + history_.bytes() + proposals_.bytes() +
         claims_.bytes();
}

}  // namespace wits
