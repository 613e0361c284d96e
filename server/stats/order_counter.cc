#include "server/stats/order_counter.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <variant>

#include "core/pack/pack.h"

namespace wits {
namespace {

// A job that the game reports done may well be short, and be given again.
constexpr Seconds kShortestJob = 0.25;

ArchetypeTally::Pair PairOf(const std::string& a, const std::string& b) {
  return std::minmax(a, b);
}

// Null for an archetype that is no NPC.
const BrainProgram::Brain* BrainOf(const Pack& pack, const std::string& name) {
  const ArchetypeId archetype = pack.schema().archetypes().Find(name);
  if (archetype == kNoIndex) return nullptr;
  const auto& brain = pack.npcs().brains.by_archetype[archetype];
  return brain.start == kNoIndex ? nullptr : &brain;
}

}  // namespace

std::optional<std::string> FlipWatch::Enter(const std::string& name,
                                            const Now& now) {
  Leave(now);
  current_ = name;
  if (latest_ == name) return std::nullopt;
  std::string from = std::exchange(latest_, name);
  std::erase_if(left_at_, [&](const auto& left) {
    return !now.IsWithin(kFlipSeconds, left.second);
  });
  flips_in_a_row_ = left_at_.contains(name) ? flips_in_a_row_ + 1 : 0;
  if (flips_in_a_row_ == 0) return std::nullopt;
  return from;
}

void FlipWatch::Leave(const Now& now) {
  if (!current_.empty()) left_at_[std::exchange(current_, "")] = now.time;
}

void FlipWatch::Complete() {
  current_.clear();
  left_at_.clear();
}

bool OrderCounter::Npc::HasFinished(const Now& now) const {
  const Seconds began =
      option.current().empty() ? ordered.time : started_at.value_or(kLongAgo);
  return reported == Outcome::kFailed ||
         (reported == Outcome::kDone && !now.IsWithin(kShortestJob, began));
}

OrderCounter::OrderCounter(Tallies& tallies, const MovableSession& session,
                           const Now& now)
    : tallies_(tallies), session_(session) {
  const std::vector<EntitySummary> entities = session.session().View();
  TakeCensus(entities, now);
  for (const EntitySummary& entity : entities) {
    const auto found = npcs_.find(entity.id);
    if (found == npcs_.end() || !found->second.in_play) continue;
    Npc& npc = found->second;
    if (!entity.state.empty()) EnterState(npc, entity.state, now);
    if (!entity.option.empty()) {
      npc.option.Enter(entity.option, now);
      npc.unfinished_option.Enter(entity.option, now);
      npc.tally->options[entity.option].ran = true;
    }
    const State* const state = StateOf(npc);
    const bool may_have_a_job =
        state != nullptr &&
        std::ranges::count(state->repertoire.offerings, Option::Kind::kStateJob,
                           &Offering::kind) > 0;
    if (!entity.option.empty() || may_have_a_job) npc.idle_since.reset();
  }
}

const State* OrderCounter::StateOf(const Npc& npc) const {
  const BrainProgram::Brain* const brain = BrainOf(pack(), npc.archetype);
  if (brain == nullptr) return nullptr;
  const auto found = brain->states.find(npc.state.current());
  return found == brain->states.end()
             ? nullptr
             : &pack().npcs().brains.states[found->second];
}

void OrderCounter::BeforeStep(const Tick& tick, const Now& now) {
  for (const EntityId id : tick.removed) {
    if (auto removed = npcs_.extract(id)) TakeOutOfPlay(removed.mapped(), now);
  }
  for (const Report& report : tick.reports) {
    const auto found = npcs_.find(report.id);
    if (found != npcs_.end() && found->second.order == report.order)
      TakeReport(found->second, report.status);
  }
}

void OrderCounter::TakeReport(Npc& npc, Outcome outcome) {
  if (npc.order_tally == nullptr || npc.reported != Outcome::kNone) return;
  npc.reported = outcome;
  const bool same = npc.failing == npc.order_tally;
  if (outcome == Outcome::kDone && same) npc.failures_in_a_row = 0;
  if (outcome != Outcome::kFailed) return;
  npc.failing = npc.order_tally;
  npc.failures_in_a_row = same ? npc.failures_in_a_row + 1 : 1;
  npc.order_tally->failures.Add(npc.ordered, npc.failures_in_a_row);
}

void OrderCounter::AfterStep(std::span<const EntitySummary> entities,
                             std::span<const Order> orders, bool faithful,
                             const Now& now) {
  TakeCensus(entities, now);
  starters_.clear();
  for (const TickStats::Start& start : session_.session().stats().option_starts)
    starters_.push_back(start.id);
  std::ranges::sort(starters_);

  for (const Order& order : orders) {
    const auto found = npcs_.find(order.id);
    if (found == npcs_.end() || !found->second.in_play) continue;
    Npc& npc = found->second;
    // An order does not say whether it begins its option anew, or is the next
    // step of it.
    const bool starts_anew =
        faithful ? std::ranges::binary_search(starters_, order.id)
                 : npc.order != 0 && npc.order != order.order &&
                       LooksLikeAStart(order);
    TakeOrder(npc, order, order.option != npc.option.current() || starts_anew,
              now);
  }
}

bool OrderCounter::LooksLikeAStart(const Order& order) const {
  const OptionTable& options = pack().npcs().options;
  const OptionId id = options.Find(order.option);
  return id != kNoIndex && order.job == options[id].steps[0].job &&
         std::ranges::none_of(options[id].modifiers, [&](const Modifier& each) {
           return each.after && each.name == order.modifier;
         });
}

// Both lists are by id.
void OrderCounter::TakeCensus(std::span<const EntitySummary> entities,
                              const Now& now) {
  auto next = npcs_.begin();
  const auto drop_next = [&] {
    TakeOutOfPlay(next->second, now);
    next = npcs_.erase(next);
  };
  for (const EntitySummary& entity : entities) {
    const auto is_next = [&] {
      return next != npcs_.end() && next->first == entity.id;
    };
    while (next != npcs_.end() && next->first < entity.id) drop_next();
    if (is_next() && next->second.archetype != entity.archetype) drop_next();
    if (!is_next()) {
      if (BrainOf(pack(), entity.archetype) == nullptr) continue;
      next = npcs_.emplace_hint(
          next, entity.id,
          Npc{.id = entity.id,
              .archetype = entity.archetype,
              .tally = &tallies_.archetypes[entity.archetype]});
    }
    Npc& npc = (next++)->second;
    if (IsInPlay(entity) == npc.in_play) continue;
    if (npc.in_play) {
      TakeOutOfPlay(npc, now);
      continue;
    }
    npc.in_play = true;
    npc.idle_since = now.For(npc.id);
    StateTally& state = npc.tally->states[entity.state];
    if (state.choice.id == 0) state.choice = now.For(npc.id);
  }
  while (next != npcs_.end()) drop_next();
}

bool OrderCounter::IsInPlay(const EntitySummary& entity) const {
  return entity.alive &&
         (!entity.option.empty() ||
          session_.session().FactOf(entity.id, "paused") != Value(true));
}

void OrderCounter::TakeOrder(Npc& npc, const Order& order, bool starts,
                             const Now& now) {
  const bool moves = order.state != npc.state.current();
  if (moves || !order.job.empty()) EndIdling(npc, now);
  if (npc.HasFinished(now)) {
    if (moves) npc.state.Complete();
    if (starts) npc.unfinished_option.Complete();
  }
  if (moves) EnterState(npc, order.state, now);
  if (starts) EndOption(npc, now);
  if (starts && !order.option.empty()) StartOption(npc, order.option, now);
  if (order.job.empty() && !npc.idle_since) npc.idle_since = now.For(npc.id);

  StateTally& state = npc.tally->states[order.state];
  if ((starts || moves) && std::has_single_bit(++state.choices))
    state.choice = now.For(npc.id);

  // Another modifier is still the same order.
  if (std::exchange(npc.order, order.order) == order.order) return;
  npc.ordered = now.For(npc.id);
  npc.reported = Outcome::kNone;
  npc.order_tally = nullptr;
  if (order.job.empty()) return;
  npc.order_tally =
      &npc.tally->orders[order.option.empty() ? order.job : order.option];
  ++npc.order_tally->given;
}

void OrderCounter::EnterState(Npc& npc, const std::string& state,
                              const Now& now) {
  ++npc.tally->states[state].entries;
  if (const std::optional<std::string> from = npc.state.Enter(state, now)) {
    npc.tally->states[state].returns.Add(now.For(npc.id));
    npc.tally->state_flips[PairOf(state, *from)].Add(
        now.For(npc.id), npc.state.flips_in_a_row());
  }
}

void OrderCounter::StartOption(Npc& npc, const std::string& option,
                               const Now& now) {
  OptionTally& tally = npc.tally->options[option];
  tally.ran = true;
  tally.starts.Add(now, npc.id);

  // What fails is counted as that.
  const bool restarts =
      npc.option.latest() == option && npc.started_at &&
      npc.reported != Outcome::kFailed &&
      now.IsWithin(npc.reported == Outcome::kDone ? kShortestJob : kFlipSeconds,
                   *npc.started_at);
  npc.restarts_in_a_row = restarts ? npc.restarts_in_a_row + 1 : 0;
  if (restarts) tally.restarts.Add(now.For(npc.id), npc.restarts_in_a_row);
  npc.started_at = now.time;

  if (npc.option.Enter(option, now)) tally.flips.Add(now, npc.id);
  if (const auto from = npc.unfinished_option.Enter(option, now)) {
    tally.returns.Add(now.For(npc.id));
    npc.tally->option_flips[PairOf(option, *from)].Add(
        now.For(npc.id), npc.unfinished_option.flips_in_a_row());
  }
}

void OrderCounter::EndOption(Npc& npc, const Now& now) {
  const std::string& option = npc.option.current();
  if (!option.empty() && npc.started_at)
    npc.tally->options[option].durations.Add(now.time - *npc.started_at);
  npc.option.Leave(now);
  npc.unfinished_option.Leave(now);
}

// A state that offers nothing is meant for standing still.
void OrderCounter::EndIdling(Npc& npc, const Now& now) {
  const std::optional<Moment> since = std::exchange(npc.idle_since, {});
  if (!since || !now.HasLasted(kIdleSeconds, since->time)) return;
  const State* const state = StateOf(npc);
  if (state == nullptr || state->repertoire.offerings.empty()) return;
  StateTally& tally = npc.tally->states[npc.state.current()];
  ++tally.idle_spells;
  if (now.time - since->time <= tally.longest_idle) return;
  tally.longest_idle = now.time - since->time;
  tally.longest_idle_began = *since;
}

void OrderCounter::TakeOutOfPlay(Npc& npc, const Now& now) {
  EndOption(npc, now);
  EndIdling(npc, now);
  npc = {.id = npc.id, .archetype = npc.archetype, .tally = npc.tally};
}

void OrderCounter::Finish(const Now& now) {
  TakeCensus({}, now);
  NoteWhatWasOffered();
}

void OrderCounter::NoteWhatWasOffered() {
  const NpcProgram& program = pack().npcs();
  for (auto& [archetype, tally] : tallies_.archetypes) {
    const BrainProgram::Brain* const brain = BrainOf(pack(), archetype);
    if (brain == nullptr) continue;
    for (const auto& [name, id] : brain->states) {
      for (const Offering& offering :
           program.brains.states[id].repertoire.offerings) {
        if (offering.kind == Option::Kind::kStateJob) continue;
        for (const Listing& member : offering.members) {
          tally.options[program.options[member.option].name].offered_in.insert(
              name);
        }
      }
    }
  }
}

}  // namespace wits
