// Finds a tick of a match: by its time, by what happens in it, or by what an
// edit would change.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "server/recording/decision_scan.h"
#include "server/studio/matches.h"
#include "server/studio/routes.h"
#include "server/studio/what_if.h"

namespace wits::studio {
namespace {

constexpr uint64_t kTicksPerScan = 4 * kTicksPerKeyframe;

struct TickAtRequest {
  MatchRef match;
  double time = 0;

  WITS_JSON(TickAtRequest, match, time)
};

struct TickAtAnswer {
  Count tick;  // The last at or before that time, or else the first.

  WITS_JSON(TickAtAnswer, tick)
};

absl::StatusOr<TickAtAnswer> TickAtRoute(const Call& call,
                                         const TickAtRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  // A game's 0.1 may have been a float, or a sum of steps.
  constexpr double kSlack = 1e-4;
  const auto tick = run->past->history()->TickAt(request.time + kSlack);
  if (absl::IsOutOfRange(tick.status())) return TickAtAnswer{run->range.first};
  if (!tick.ok()) return tick.status();
  return TickAtAnswer{*tick};
}

struct Sighting {
  Count tick;
  EntityId id = 0;

  WITS_JSON(Sighting, tick, id)
};

struct SeekRequest {
  MatchRef match;
  Count tick;                  // To look beyond.
  std::string name;            // Of an option or a rule.
  std::optional<EntityId> id;  // Without one, anybody will do.
  bool backward = false;

  WITS_JSON(SeekRequest, match, tick, name, id, backward)
};

struct SeekAnswer {
  std::optional<Sighting> found;
  std::optional<Count> reached;  // If time ran out: the tick to look beyond.

  WITS_JSON(SeekAnswer, found, reached)
};

class Seeker {
 public:
  // `pack` is the one at the tick that is shown.
  Seeker(const MatchRun& run, const SeekRequest& request, const Pack& pack)
      : run_(run),
        request_(request),
        of_option_(NamesOption(pack, request.name)) {}

  absl::StatusOr<SeekAnswer> Seek() const {
    const WorkTime time;
    const bool backward = request_.backward;
    const TickRange& range = run_.range;
    uint64_t reached = request_.tick;
    while (backward ? reached > range.first : reached < range.last) {
      const uint64_t length =
          std::min(kTicksPerScan,
                   backward ? reached - range.first : range.last - reached);
      const uint64_t first = backward ? reached - length : reached + 1;
      const auto found = SeekWithin(first, first + length - 1);
      // A live match has meanwhile lost its oldest ticks.
      if (backward && absl::IsOutOfRange(found.status())) break;
      if (!found.ok()) return found.status();
      if (*found) return SeekAnswer{.found = *found};
      reached = backward ? first : first + length - 1;
      if (time.is_up()) return SeekAnswer{.reached = reached};
    }
    return SeekAnswer();
  }

 private:
  using Sightings = std::vector<Sighting>;  // By tick.

  absl::StatusOr<std::optional<Sighting>> SeekWithin(uint64_t first,
                                                     uint64_t last) const {
    absl::StatusOr<Sightings> seen = Mentions(first, last);
    // Each step of an option, and each change of modifier, has an order too.
    if (seen.ok() && of_option_ && !seen->empty())
      seen = Starts(seen->front().tick, seen->back().tick);
    if (!seen.ok()) return seen.status();
    if (seen->empty()) return std::nullopt;
    return request_.backward ? seen->back() : seen->front();
  }

  // Keeps the first of each tick.
  void Note(const Sighting& sighting, const std::string& name,
            Sightings& seen) const {
    if (request_.id.value_or(sighting.id) == sighting.id &&
        (seen.empty() || seen.back().tick < sighting.tick) &&
        EqualsIgnoringCase(name, request_.name)) {
      seen.push_back(sighting);
    }
  }

  // The option's orders or the rule's lines.
  absl::StatusOr<Sightings> Mentions(uint64_t first, uint64_t last) const {
    Sightings seen;
    const absl::Status scanned =
        ScanDecisions(*run_.past->history(), first, last,
                      [&](uint64_t tick, const Decisions& decisions) {
                        if (of_option_) {
                          for (const Order& each : decisions.orders)
                            Note({tick, each.id}, each.option, seen);
                        } else {
                          for (const Line& each : decisions.lines)
                            Note({tick, each.id}, each.rule, seen);
                        }
                      });
    if (!scanned.ok()) return scanned;
    return seen;
  }

  // Going forward, it stops at the first.
  absl::StatusOr<Sightings> Starts(uint64_t first, uint64_t last) const {
    Sightings seen;
    const absl::Status played = run_.PlayFrom(first, [&](Player& player) {
      for (uint64_t tick = first;
           tick <= last && (request_.backward || seen.empty()); ++tick) {
        absl::Status status = player.Reach(tick);
        if (status.ok()) status = player.Step();
        if (!status.ok()) return status;
        const MovableSession& session = player.session();
        const NameTable& names = session.pack()->npcs().options.names();
        for (const auto& start : session.session().stats().option_starts)
          Note({tick, start.id}, names[start.option], seen);
      }
      return absl::OkStatus();
    });
    if (!played.ok()) return played;
    return seen;
  }

  const MatchRun& run_;
  const SeekRequest& request_;
  const bool of_option_;
};

absl::Status RequireName(const std::string& name, const Pack& pack) {
  std::vector<std::string> known;
  for (const NameTable* names :
       {&pack.npcs().options.names(), &pack.responses().rule_names()}) {
    if (names->Contains(name)) return absl::OkStatus();
    known.insert(known.end(), names->names().begin(), names->names().end());
  }
  return absl::NotFoundError(Cat("there is no behavior, tactic or rule ",
                                 Quoted(name), DidYouMean(name, known)));
}

absl::StatusOr<SeekAnswer> SeekRoute(const Call& call,
                                     const SeekRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  std::shared_ptr<const Pack> pack;
  absl::Status status = run->PlayFrom(request.tick, [&](Player& player) {
    pack = player.session().pack();
    return absl::OkStatus();
  });
  if (status.ok()) status = RequireName(request.name, *pack);
  if (!status.ok()) return status;
  return Seeker(*run, request, *pack).Seek();
}

struct WhatIfRequest {
  struct File {
    std::string path;
    std::string text;

    WITS_JSON(EditedFile, path, text)
  };

  MatchRef match;
  ListUpTo<64, File> drafts;  // Without any, the pack as it is served.

  WITS_JSON(WhatIfRequest, match, drafts)
};

struct Difference {
  Count tick;
  double time = 0;
  EntityId id = 0;
  std::string was, would_be;  // What it was told; empty for nothing new.

  WITS_JSON(Difference, tick, time, id, was, Keyed("wouldBe", would_be))
};

struct WhatIfAnswer {
  double from = 0, to = 0;  // The times that have been compared.
  bool complete = false;    // If not, asking again goes further.
  bool other_pack = false;  // The match was not on the pack that is served.
  std::optional<Difference> difference;

  WITS_JSON(WhatIfAnswer, from, to, complete, Keyed("otherPack", other_pack),
            difference)
};

absl::StatusOr<std::shared_ptr<const Pack>> EditedPack(
    const Call& call, const WhatIfRequest& request) {
  if (request.drafts.empty()) return call.served.pack;
  if (!call.workspace.editable()) {
    return absl::PermissionDeniedError(
        "editing needs `wits serve PACK --edit`");
  }
  std::vector<Draft> drafts;
  for (const auto& [path, text] : request.drafts)
    drafts.push_back({path, text});
  const absl::StatusOr<Trial> trial = call.workspace.Try(call.pack, drafts);
  if (!trial.ok()) return trial.status();
  if (trial->loaded.pack != nullptr) return trial->loaded.pack;
  return FirstError(trial->loaded.diagnostics,
                    "the unsaved edits have an error: ");
}

absl::StatusOr<WhatIfAnswer> WhatIfRoute(const Call& call,
                                         const WhatIfRequest& request) {
  const absl::StatusOr<MatchRun> run = call.matches.Find(request.match);
  if (!run.ok()) return run.status();
  uint64_t key = Hash(call.pack.revision());
  for (const auto& [path, text] : request.drafts)
    key = Mix(key, Hash(path), Hash(text));
  std::shared_ptr<WhatIf> what_if = run->past->what_ifs().Get(key);
  if (what_if == nullptr) {
    const auto edited = EditedPack(call, request);
    if (!edited.ok()) return edited.status();
    what_if = std::make_shared<WhatIf>(*edited, call.pack.revision());
    run->past->what_ifs().Put(key, what_if);
  }
  const absl::StatusOr<WhatIf::Progress> progress = what_if->GoOn(*run);
  if (!progress.ok()) return progress.status();
  const auto& [played, other_pack, found] = *progress;
  WhatIfAnswer answer{played.first_time, played.last_time,
                      found || played.last >= run->range.last, other_pack};
  if (found) {
    answer.difference = {found->tick, found->time, found->id, found->recorded,
                         found->replayed};
  }
  return answer;
}

}  // namespace

Routes SeekRoutes() {
  return {
      {"tickAt", TickAtRoute},
      {"seek", SeekRoute},
      {"whatIf", WhatIfRoute},
  };
}

}  // namespace wits::studio
