#include "core/brain/director.h"

#include <algorithm>
#include <utility>

#include "core/facts/fact_archive.h"

namespace wits {

Director::Director(const NpcProgram& program, const Spawner& spawner,
                   Batch& batch, const Limits& limits)
    : program_(program),
      spawner_(spawner),
      facts_(batch.scene().facts),
      roster_(facts_.roster()),
      kept_events_(batch.scene().events.kept()),
      orders_(roster_, limits.bytes),
      activities_(program.options, roster_, batch.scene().clock),
      failures_(activities_, roster_, batch.scene().clock),
      brains_(program.brains, batch, says_),
      entrants_(program.arenas, orders_, batch.scene()),
      runner_(activities_, failures_, orders_, batch),
      proposals_(roster_),
      proposer_(program, brains_, activities_, failures_, batch, proposals_),
      claims_(activities_, roster_, proposals_) {
  for (const State& state : program.brains.states) {
    is_entry_.push_back(state.kind == State::Kind::kEntry ? 1 : 0);
  }
}

void Director::Admit(std::span<const Row> added, std::span<const Row> recast) {
  const Row rows = roster_.row_count();
  orders_.Resize(rows);
  activities_.Resize(rows);
  brains_.Resize(rows);
  entrants_.Resize(rows);
  for (const Row row : added) {
    orders_.Forget(row);
    activities_.Forget(row);
  }
  for (const Row row : recast) {
    activities_.End(row);
    entrants_.Forget(row);
    brains_.Restart(row);
  }
}

std::span<const Say> Director::Decide(std::span<const Report> reports,
                                      const Decisions* heard, Notices& notices,
                                      std::vector<Order>& orders,
                                      TickStats& stats) {
  says_.clear();
  orders_.BeginTick(orders);
  orders_.TakeReports(reports, notices);
  ListActive();
  stats.npcs = static_cast<uint32_t>(active_.size());
  Review();
  BeginWatching();
  for (const Row row : brains_.Move(active_, outcomes_)) Enter(row);
  if (heard == nullptr && orders_.any_astray()) RestateOrders();
  Choose(stats);
  const auto state_of = [this](Row row) { return StateName(row); };
  if (heard == nullptr) {
    orders_.Publish(state_of, orders);
  } else {
    orders_.Reconcile(state_of, heard->orders);
  }
  SortSays();
  return says_;
}

void Director::ListActive() {
  const float* const alive = facts_.column(kAlive);
  const float* const paused = facts_.column(kPaused);
  const Row end = roster_.row_count();
  active_.resize(end);
  Row* next = active_.data();
  entering_.clear();
  for (Row row = kFirstEntityRow; row < end; ++row) {
    const StateId state = brains_.state_of(row);
    if (!(alive[row] > 0)) {
      activities_.End(row);
      brains_.Restart(row);
    } else if (paused[row] > 0) {
      activities_.End(row);
      brains_.Suspend(row);
    } else if (state != kNoIndex) {
      *next++ = row;
      if (is_entry_[state] != 0 && brains_.IsUnderWay(row)) {
        entering_.push_back(row);
      }
    } else if (brains_.IsNpc(row)) {
      *next++ = row;
    } else {
      orders_.Stop(row);  // It may have been an NPC until now.
    }
  }
  active_.resize(next - active_.data());
}

void Director::Review() {
  outcomes_.assign(roster_.row_count(), Outcome::kNone);
  runner_.Review(active_, outcomes_);
  for (const Row row : entering_) outcomes_[row] = entrants_.Advance(row);
}

void Director::BeginWatching() {
  watched_ = watcher_ == nullptr ? kNobody : roster_.Find(watcher_->watched());
  if (!std::ranges::binary_search(active_, watched_)) watched_ = kNobody;
  brains_.Watch(watched_);
  if (watched_ != kNobody)
    watcher_->BeforeMove(watched_, brains_.state_of(watched_));
}

void Director::Enter(Row row) {
  const State& state = StateOf(row);
  activities_.End(row);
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
    if (StateOf(row).kind == State::Kind::kEntry) {
      Enter(row);
    } else {
      orders_.Give(row);
      runner_.Restate(row);
    }
  }
}

void Director::Choose(TickStats& stats) {
  ChoiceRecord watched{watched_};
  ChoiceRecord* const record = watched_ == kNobody ? nullptr : &watched;
  proposer_.Propose(active_, record);
  claims_.Settle(record);
  if (record != nullptr) {
    watcher_->AfterSettling({brains_.state_of(watched_), brains_.exit_uses(),
                             *record, activities_, proposals_});
  }
  entering_.clear();
  for (const Row row : active_) {
    const Proposal& choice = proposals_.best(row);
    if (choice.option == kNoIndex) {
      if (is_entry_[brains_.state_of(row)] != 0) {
        entering_.push_back(row);
        continue;
      }
      brains_.Fail(row);
    }
    runner_.Adopt(row, choice);
  }
  entrants_.GrantPoints(entering_);
  runner_.Announce(proposals_, says_, stats);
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

void Director::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  out.Put<uint32_t>(orders_.last_number());
  out.PutCount(entities.size());
  for (const Row row : entities) {
    PutRow(roster_, row, out);
    orders_.Save(row, out);
    brains_.Save(row, out);
    activities_.Save(row, out);
    const Activity& activity = activities_[row];
    const bool keeps_event =
        activity.running() &&
        program_.options[activity.option].event != kNoEventNode;
    out.Put<bool>(keeps_event);
    if (keeps_event) kept_events_.Save(row, Keeper::kOption, out);
    entrants_.Save(row, out);
  }
  failures_.Save(out);
}

void Director::Load(CheckpointReader& in) {
  Admit({}, {});
  orders_.set_last_number(in.Get<uint32_t>());
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n)
    LoadNpc(GetRow(roster_, in), in);
  failures_.Load(in);
}

void Director::LoadNpc(Row row, CheckpointReader& in) {
  orders_.Load(row, in);
  brains_.Load(row, in);
  activities_.Load(row, in);
  if (in.format() > 1 && in.Get<bool>())
    kept_events_.Load(row, Keeper::kOption, in);
  entrants_.Load(row, in);
  // After an edit the state may no longer offer what the NPC was doing.
  if (!brains_.IsUnderWay(row)) {
    activities_[row] = {};
  } else if (StateOf(row).kind == State::Kind::kEntry) {
    if (!entrants_.has_begun(row)) brains_.Suspend(row);
  } else if (!StateOf(row).repertoire.Offers(activities_[row].option)) {
    activities_[row] = {};
  }
}

size_t Director::bytes() const {
  constexpr size_t kOtherBytesPerRow = 128;
  return roster_.row_count() * (activities_.row_bytes() + kOtherBytesPerRow) +
         orders_.text_bytes() + failures_.bytes();
}

}  // namespace wits
