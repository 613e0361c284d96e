#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "server/studio/answer_parts.h"
#include "server/studio/routes.h"
#include "server/studio/sandbox.h"
#include "server/studio/stray_names.h"

namespace wits::studio {
namespace {

// A long situation gets fewer seeds, so that the answer still comes at once.
constexpr size_t kMostSeeds = 200;
constexpr size_t kMostTicksInAll = 3000;

struct Share {
  std::string name;
  double share = 0;

  WITS_JSON(Share, name, share)
};

struct Odds {
  Count seeds;
  std::vector<Share> orders;  // The likeliest first.
  std::vector<Share> rules;

  WITS_JSON(Odds, seeds, orders, rules)
};

using Tally = std::map<std::string, size_t>;

std::vector<Share> SharesOf(const Tally& tally, size_t seeds) {
  std::vector<Share> shares;
  for (const auto& [name, count] : tally)
    shares.push_back({name, static_cast<double>(count) / seeds});
  std::ranges::stable_sort(shares, std::greater(), &Share::share);
  return shares;
}

// What the same situation comes to with other luck.
absl::StatusOr<Odds> OddsOf(const Call& call, const Situation& situation,
                            size_t ticks) {
  const size_t seeds = std::min(kMostSeeds, kMostTicksInAll / ticks);
  Tally orders;
  Tally rules;
  for (uint64_t seed = 0; seed < seeds; ++seed) {
    const auto played = Play(call.served.pack, situation, seed, false);
    if (!played.ok()) return played.status();
    const Order order = played->order.value_or(Order());
    const std::vector<Line>& lines = played->explanation.lines;
    ++orders[order.option.empty() ? order.job : order.option];
    ++rules[lines.empty() ? "" : lines.front().rule];
  }
  return Odds{seeds, SharesOf(orders, seeds), SharesOf(rules, seeds)};
}

struct SandboxRequest {
  Setup situation;
  std::optional<bool> odds;

  WITS_JSON(SandboxRequest, situation, odds)
};

struct SandboxAnswer {
  Explanation explanation;
  std::deque<TimelineEntry> timeline;
  std::vector<std::string> notices;
  std::optional<Odds> odds;

  WITS_JSON(SandboxAnswer, explanation, timeline, notices, odds)
};

absl::StatusOr<SandboxAnswer> SandboxRoute(const Call& call,
                                           const SandboxRequest& request) {
  const auto situation = SituationOf(request.situation, call.pack);
  if (!situation.ok()) return situation.status();
  auto played = Play(call.served.pack, *situation, situation->seed, true);
  if (!played.ok()) return played.status();
  SandboxAnswer answer{std::move(played->explanation),
                       std::move(played->timeline),
                       MessagesOf(played->notices)};
  for (const Event& event : situation->steps.back().tick.events) {
    const StrayNames strays(call.pack);
    strays.CheckConcept(event.name, answer.explanation, answer.notices);
    for (const NamedValue& fact : event.facts)
      strays.CheckEventFact(fact.name, answer.notices);
  }
  // A match brings its own luck.
  if (request.odds.value_or(false) && !situation->moment) {
    absl::StatusOr<Odds> odds = OddsOf(call, *situation, played->ticks);
    if (!odds.ok()) return odds.status();
    answer.odds = *std::move(odds);
  }
  return answer;
}

struct SandboxWhyNotRequest {
  Setup situation;
  std::string about;

  WITS_JSON(SandboxWhyNotRequest, situation, about)
};

absl::StatusOr<WhyNotAnswer> SandboxWhyNotRoute(
    const Call& call, const SandboxWhyNotRequest& request) {
  const auto situation = SituationOf(request.situation, call.pack);
  if (!situation.ok()) return situation.status();
  const auto played = Play(call.served.pack, *situation, situation->seed, true);
  if (!played.ok()) return played.status();
  return AnswerWhyNot(played->saved,
                      {situation->watched.front(), request.about});
}

struct ScenarioRequest {
  Setup situation;
  std::string name;

  WITS_JSON(ScenarioRequest, situation, name)
};

struct ScenarioAnswer {
  std::string text;

  WITS_JSON(ScenarioAnswer, text)
};

absl::StatusOr<ScenarioAnswer> ScenarioRoute(const Call& call,
                                             const ScenarioRequest& request) {
  auto situation = SituationOf(request.situation, call.pack);
  if (!situation.ok()) return situation.status();
  situation->name = Trim(request.name);
  absl::StatusOr<std::string> text =
      RecordScenario(call.served.pack, *situation);
  if (!text.ok()) return text.status();
  return ScenarioAnswer{*std::move(text)};
}

}  // namespace

Routes SandboxRoutes() {
  return {
      {"sandbox", SandboxRoute},
      {"sandboxWhyNot", SandboxWhyNotRoute},
      {"scenario", ScenarioRoute},
  };
}

}  // namespace wits::studio
