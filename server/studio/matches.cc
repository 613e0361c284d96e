#include "server/studio/matches.h"

#include <algorithm>
#include <condition_variable>
#include <random>
#include <ranges>
#include <set>
#include <utility>

#include "core/base/text.h"

namespace wits::studio {
namespace {

constexpr size_t kMostKept = 12;
// Each takes a share of the histories' memory from the running matches.
constexpr size_t kMostEnded = 2;
constexpr std::chrono::minutes kKeptFor{15};
constexpr std::chrono::seconds kPlayersKeptFor{10};

auto Now() { return std::chrono::steady_clock::now(); }

}  // namespace

absl::Status MatchRun::Has(uint64_t tick) const {
  if (range.empty()) return absl::OutOfRangeError("there is no tick yet");
  if (tick >= range.first && tick <= range.last) return absl::OkStatus();
  return absl::OutOfRangeError(Cat("tick ", tick, " is not among those kept, ",
                                   range.first, " to ", range.last));
}

absl::Status MatchRun::PlayFrom(
    uint64_t tick, absl::FunctionRef<absl::Status(Player&)> use) const {
  if (auto status = Has(tick); !status.ok()) return status;
  return past->PlayFrom(tick, use);
}

Matches::Matches(SessionHost& host, bool keeps_history,
                 std::vector<std::shared_ptr<FollowedRecording>> recordings)
    : host_(host),
      keeps_history_(keeps_history),
      recordings_(std::move(recordings)),
      last_id_(uint64_t{std::random_device()()} << 31),
      tidier_([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, kPlayersKeptFor,
                               [&] { return stop.stop_requested(); })) {
          Tidy();
        }
      }) {}

// Of two with one name the newer keeps it, since the stream that a match has
// left may not have ended yet.
Matches::Sessions Matches::NamedSessions() {
  std::set<std::string> taken;
  for (const auto& recording : recordings_) taken.insert(recording->path());
  Sessions named;
  for (auto& session : host_.List()) named.emplace_back("", std::move(session));
  for (auto& [name, session] : std::views::reverse(named)) {
    name = session->name();
    while (!taken.insert(name).second)
      name += Cat(" (session ", session->number(), ")");
  }
  return named;
}

std::vector<ListedMatch> Matches::List() {
  std::vector<ListedMatch> listed;
  for (const auto& recording : recordings_) {
    const auto file = recording->Current();
    listed.push_back({.name = recording->path(),
                      .recording = true,
                      .caveat = file.ok() ? recording->CaveatOf(**file) : ""});
  }
  for (const auto& [name, session] : NamedSessions()) {
    listed.push_back(
        {.name = name, .npcs = session->npcs(), .peer = session->peer()});
  }
  return listed;
}

void Matches::Keep(Kept kept) {
  kept.asked = Now();
  kept_.push_front(std::move(kept));
  if (kept_.size() > kMostKept) kept_.pop_back();
}

absl::Status Matches::RequireHistory(const LiveSession& session) const {
  if (!keeps_history_) {
    return absl::FailedPreconditionError(
        "the studio shows a match from its history, and this server keeps "
        "none: it was started with --history-seconds 0");
  }
  // A tick is counted just before it is kept.
  if (session.ticks() > 1 &&
      session.history()->Range().value_or(TickRange()).empty()) {
    return absl::FailedPreconditionError(
        "the studio shows a match from its history, and this one is too large "
        "for its share of --history-mb");
  }
  return absl::OkStatus();
}

absl::StatusOr<uint64_t> Matches::KeepNewest(const std::string& name) {
  std::shared_ptr<History> history;
  std::shared_ptr<LiveHistory> live;
  const auto recording =
      std::ranges::find(recordings_, name, &FollowedRecording::path);
  if (recording != recordings_.end()) {
    const auto file = (*recording)->Current();
    if (!file.ok()) return file.status();
    history = *file;
  }
  for (const auto& [its_name, session] : NamedSessions()) {
    if (its_name != name) continue;
    if (auto status = RequireHistory(*session); !status.ok()) return status;
    history = live = session->history();
  }
  if (history == nullptr) {
    return absl::NotFoundError(
        Cat("the match ", Quoted(name), " has ended, or is on another server"));
  }
  const std::lock_guard lock(mutex_);
  for (const Kept& kept : kept_) {
    if (kept.id == kept.origin && kept.name == name &&
        kept.past->history() == history) {
      return kept.id;
    }
  }
  const uint64_t id = ++last_id_;
  Keep({name, id, id, std::make_shared<Past>(history), live});
  return id;
}

absl::StatusOr<Matches::Kept> Matches::Recall(const MatchRef& match,
                                              Standing& standing) {
  const absl::StatusOr<uint64_t> newest = KeepNewest(match.name);
  const bool ended = absl::IsNotFound(newest.status());
  if (!newest.ok() && !ended && !match.run) return newest.status();
  const std::lock_guard lock(mutex_);
  auto found = kept_.end();
  for (auto each = kept_.begin(); each != kept_.end(); ++each) {
    const bool fits =
        each->name == match.name && (match.run     ? each->id == *match.run
                                     : newest.ok() ? each->id == *newest
                                                   : each->id == each->origin);
    if (fits && (found == kept_.end() || each->id > found->id)) found = each;
  }
  if (found == kept_.end()) {
    if (ended) return newest.status();
    return absl::NotFoundError("the server no longer has these ticks");
  }
  found->asked = Now();
  kept_.splice(kept_.begin(), kept_, found);
  // Its own entry may have made way, and come back under another id.
  const auto is_newest = [&](const Kept& each) {
    return each.id == newest.value_or(0) &&
           (each.past->history() == found->past->history() ||
            (each.live != nullptr && each.live == found->source.lock()));
  };
  standing = ended                                   ? Standing::kEnded
             : std::ranges::any_of(kept_, is_newest) ? Standing::kNewest
                                                     : Standing::kSuperseded;
  return *found;
}

absl::StatusOr<MatchRun> Matches::Find(const MatchRef& match) {
  Standing standing{};
  const absl::StatusOr<Kept> kept = Recall(match, standing);
  if (!kept.ok()) return kept.status();
  const auto source = kept->source.lock();
  if (source != nullptr) kept->live->CatchUpWith(*source);
  const absl::StatusOr<TickRange> range = kept->past->history()->Range();
  if (!range.ok()) return range.status();
  const bool outrun = source != nullptr &&
                      source->Range().value_or(TickRange()).last > range->last;
  return MatchRun{kept->id, standing, kept->past, *range, outrun};
}

absl::StatusOr<uint64_t> Matches::Hold(const MatchRef& match) {
  Standing standing{};
  absl::StatusOr<Kept> held = Recall(match, standing);
  if (!held.ok()) return held.status();
  if (held->live != nullptr) {
    if (held->id == held->origin) held->source = held->live;
    held->live = held->live->Copy();
    held->past = std::make_shared<Past>(held->live, held->past->tracks());
  }
  const std::lock_guard lock(mutex_);
  held->id = ++last_id_;
  Keep(*std::move(held));
  return last_id_;
}

void Matches::Release(uint64_t held) {
  const std::lock_guard lock(mutex_);
  kept_.remove_if([held](const Kept& each) {
    return each.id == held && each.origin != held;
  });
}

void Matches::Tidy() {
  std::set<const LiveHistory*> running;
  for (const auto& session : host_.List())
    running.insert(session->history().get());
  size_t ended = 0;
  const std::lock_guard lock(mutex_);
  kept_.remove_if([&](const Kept& each) {
    const auto idle = Now() - each.asked;
    if (idle < kPlayersKeptFor) return false;
    each.past->DropPlayers();
    const bool has_ended = each.live != nullptr && each.id == each.origin &&
                           !running.contains(each.live.get());
    return idle > kKeptFor || (has_ended && ++ended > kMostEnded);
  });
}

}  // namespace wits::studio
