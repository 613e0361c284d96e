#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/explain/json.h"
#include "server/studio/routes.h"
#include "server/studio/sandbox.h"

namespace wits::studio {
namespace {

// A long situation gets fewer seeds, so that the answer still comes at once.
constexpr size_t kMostSeeds = 200;
constexpr size_t kMostTicksInAll = 3000;

using Tally = std::map<std::string, size_t>;

Json SharesJson(const Tally& tally, size_t seeds) {
  std::vector<std::pair<std::string, size_t>> sorted(tally.begin(),
                                                     tally.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& each) { return each.second; });
  Json shares = Json::array();
  for (const auto& [name, count] : sorted) {
    shares.push_back(
        {{"name", name}, {"share", static_cast<double>(count) / seeds}});
  }
  return shares;
}

// What the same situation comes to with other luck.
Answer Odds(const Call& call, const Situation& situation, size_t ticks) {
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
  return Json{{"seeds", seeds},
              {"orders", SharesJson(orders, seeds)},
              {"rules", SharesJson(rules, seeds)}};
}

}  // namespace

Answer SandboxRoute(const Call& call) {
  const Situation situation = ReadSituation(call.args.Object("situation"));
  const auto played = Play(call.served.pack, situation, situation.seed, true);
  if (!played.ok()) return played.status();
  Answer odds =
      call.args.Flag("odds") ? Odds(call, situation, played->ticks) : Json();
  if (!odds.ok()) return odds;
  Json notices = Json::array();
  for (const Notice& notice : played->notices)
    notices.push_back(notice.message);
  return Json{{"explanation", ToJson(played->explanation)},
              {"timeline", TimelineJson(played->timeline)},
              {"notices", std::move(notices)},
              {"odds", *std::move(odds)}};
}

Answer SandboxWhyNotRoute(const Call& call) {
  const Situation situation = ReadSituation(call.args.Object("situation"));
  const auto played = Play(call.served.pack, situation, situation.seed, true);
  if (!played.ok()) return played.status();
  return WhyNotJson(played->saved, {kSubject, call.args.Text("about")});
}

Answer ScenarioRoute(const Call& call) {
  Situation situation = ReadSituation(call.args.Object("situation"));
  situation.name = Trim(call.args.Text("name"));
  const absl::StatusOr<std::string> text =
      RecordScenario(call.served.pack, situation);
  if (!text.ok()) return text.status();
  return Json{{"text", *text}};
}

}  // namespace wits::studio
