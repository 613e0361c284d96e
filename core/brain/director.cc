#include "core/brain/director.h"

#include <algorithm>

#include "core/facts/fact_archive.h"

namespace wits {

Director::Director(const NpcProgram& program, const Spawner& spawner,
                   Batch& batch)
    : program_(program),
      spawner_(spawner),
      facts_(batch.scene().facts),
      roster_(facts_.roster()),
      orders_(roster_),
      activities_(program.options, roster_, batch.scene().clock),
      brains_(program.brains, batch),
      entrants_(program.arenas, orders_, batch.scene()),
      runner_(activities_, orders_, batch),
      candidates_(batch),
      proposals_(program.options, roster_),
      claims_(activities_, roster_),
      by_state_(program.brains.states.size()) {}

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
                                      Notices& notices,
                                      std::vector<Order>& orders,
                                      TickStats& stats) {
  says_.clear();
  orders_.TakeReports(reports, notices);
  ListActive();
  stats.npcs = static_cast<uint32_t>(active_.size());
  Review();
  BeginWatching();
  for (const Row row : brains_.Move(active_, outcomes_, says_)) Enter(row);
  Choose(stats);
  orders_.Publish(orders);
  for (Order& order : orders) order.state = StateName(roster_.Find(order.id));
  std::ranges::stable_sort(
      says_, {}, [&](const Say& each) { return roster_.id(each.speaker); });
  return says_;
}

void Director::ListActive() {
  active_.clear();
  for (Row row = kFirstEntityRow; row < roster_.row_count(); ++row) {
    if (!facts_.IsAlive(row)) {
      activities_.End(row);
      brains_.Restart(row);
    } else if (facts_.Get(row, kPaused) > 0) {
      activities_.End(row);
      brains_.Suspend(row);
    } else if (brains_.IsNpc(row)) {
      active_.push_back(row);
    } else {
      orders_.Stop(row);  // It may have been an NPC until now.
    }
  }
}

void Director::Review() {
  outcomes_.assign(roster_.row_count(), Outcome::kNone);
  runner_.Review(active_, outcomes_);
  for (const Row row : active_) {
    if (brains_.IsUnderWay(row) && StateOf(row).kind == State::Kind::kEntry) {
      outcomes_[row] = entrants_.Advance(row);
    }
  }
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

void Director::Choose(TickStats& stats) {
  proposals_.Clear();
  entering_.clear();
  choosing_.clear();
  for (const Row row : active_) by_state_.Add(brains_.state_of(row), row);
  by_state_.Drain([&](StateId id, std::vector<Row>& npcs) {
    const State& state = program_.brains.states[id];
    std::vector<Row>& list =
        state.kind == State::Kind::kEntry ? entering_ : choosing_;
    list.insert(list.end(), npcs.begin(), npcs.end());
    if (state.kind != State::Kind::kEntry) Propose(state.repertoire, npcs);
  });
  entrants_.GrantPoints(entering_);
  claims_.Settle(proposals_);
  if (watched_ != kNobody) {
    watcher_->AfterSettling({brains_.state_of(watched_), brains_.exits_taken(),
                             activities_, proposals_});
  }
  for (const Row row : choosing_) {
    const Proposal& choice = proposals_.best(row);
    runner_.Adopt(row, choice);
    if (choice.option == kNoIndex) brains_.Fail(row);
  }
  runner_.Announce(proposals_, says_, stats);
}

void Director::Propose(const Repertoire& repertoire, std::vector<Row>& npcs) {
  const OptionTable& options = program_.options;
  const auto running_tactic = [&](Row row) -> const Option* {
    const Activity& activity = activities_[row];
    const bool tactic = activity.running() &&
                        options[activity.option].kind == Option::Kind::kTactic;
    return tactic ? &options[activity.option] : nullptr;
  };
  for (const Row row : npcs) {
    if (const Option* tactic = running_tactic(row)) {
      proposals_.Offer(row, {.priority = tactic->priority,
                             .standing = Proposal::Standing::kHeld,
                             .option = activities_[row].option,
                             .target = activities_[row].target});
    }
  }
  // Drops the NPCs for which nothing of `priority` could win.
  const auto keep_open_to = [&](float priority) {
    std::erase_if(npcs, [&](Row row) {
      const Option* tactic = running_tactic(row);
      return proposals_.best(row).priority > priority ||
             (tactic != nullptr && tactic->priority >= priority);
    });
  };
  for (const auto& [priority, tactics, behaviors] : repertoire.tiers) {
    keep_open_to(priority);
    program_.tactics.Propose(tactics, npcs, activities_, candidates_,
                             proposals_);
    program_.utility.Propose(behaviors, npcs, activities_, candidates_,
                             proposals_);
  }
  if (repertoire.job == kNoIndex) return;
  keep_open_to(-kHuge);
  candidates_.ForEach(
      options[repertoire.job].targets, kTrueNode, npcs, [&](Batch& batch) {
        for (size_t lane = 0; lane < batch.size(); ++lane) {
          proposals_.Offer(batch.self(lane), {.option = repertoire.job,
                                              .target = batch.target(lane)});
        }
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

void Director::Save(ArchiveWriter& out) const {
  const std::vector<Row> rows = roster_.RowsById();
  out.Put<uint32_t>(orders_.last_number());
  out.PutCount(rows.size());
  for (const Row row : rows) {
    PutRow(roster_, row, out);
    orders_.Save(row, out);
    brains_.Save(row, out);
    activities_.Save(row, out);
    entrants_.Save(row, out);
  }
}

void Director::Load(ArchiveReader& in) {
  Admit({}, {});
  orders_.set_last_number(in.Get<uint32_t>());
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(roster_, in);
    orders_.Load(row, in);
    brains_.Load(row, in);
    activities_.Load(row, in);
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
}

size_t Director::bytes() const {
  constexpr size_t kOtherBytesPerRow = 128;
  return roster_.row_count() * (activities_.row_bytes() + kOtherBytesPerRow);
}

}  // namespace wits
