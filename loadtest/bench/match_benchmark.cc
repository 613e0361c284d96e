// Times the dialogue of five real games. An iteration is one query, and the
// queries take turns.

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "benchmark/benchmark.h"

#include "core/pack/pack.h"
#include "core/session/matcher.h"
#include "core/speech/dialogue.h"
#include "loadtest/baseline/plain_scan.h"
#include "loadtest/baseline/reference_folder.h"
#include "loadtest/baseline/reference_games.h"

namespace wits {
namespace {

std::filesystem::path DataFolder() {
  return ReferenceFolder() / "response-rules";
}

struct Workload {
  std::shared_ptr<const Pack> pack;
  std::vector<ReferenceQuery> queries;
};

std::optional<Workload> LoadOrSkip(benchmark::State& state,
                                   const ReferenceGame& game) {
  Workload work = {LoadPackFromDisk(game.Root(DataFolder())).pack,
                   ReadQueries(game, DataFolder())};
  if (work.pack != nullptr && !work.queries.empty()) return work;
  state.SkipWithError("skipped: no reference data; set WITS_REFERENCE_DIR");
  return std::nullopt;
}

// Times `run(query)`, once it has given every reference answer.
template <typename Run, typename Search>
void TimeMatching(benchmark::State& state, const Workload& work, Run run,
                  const Search& search) {
  for (size_t i = 0; i < work.queries.size(); ++i) {
    const float score = run(i);
    std::vector<std::string> rules;
    for (const uint32_t rule : search.winners()) {
      rules.push_back(ToLower(work.pack->responses().rules()[rule].name));
    }
    std::ranges::sort(rules);
    if (score != work.queries[i].score || rules != work.queries[i].rules) {
      return state.SkipWithError("an answer differs from the reference");
    }
  }
  size_t next = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(run(next));
    if (++next == work.queries.size()) next = 0;
  }
}

// Queries that are interned and parsed beforehand, as the scan's are. Like the
// scan, it spreads each query's facts over a table, and clears them after.
class PreparedQueries final : private QuerySource {
 public:
  PreparedQueries(const Pack& pack, std::span<const ReferenceQuery> queries)
      : criteria_(pack.responses().criteria()), values_(queries.size()) {
    for (const Probe& probe : criteria_.probes()) {
      missing_.push_back(criteria_.Encode(probe, {}));
    }
    codes_ = missing_;
    for (size_t i = 0; i < queries.size(); ++i) {
      for (const auto& [name, value] : queries[i].facts) {
        values_[i][pack.schema().keys().Find(name)] = ScriptValue::Of(value);
      }
      values_[i].erase(kNoIndex);
      Parse(values_[i]);
    }
  }

  float Run(size_t query, RuleSearch& search) {
    query_ = query;
    const auto facts = std::span(parsed_).subspan(
        starts_[query], starts_[query + 1] - starts_[query]);
    for (const auto& [probe, code] : facts) codes_[probe] = code;
    const float score = search.Run(*this);
    for (const auto& [probe, code] : facts) codes_[probe] = missing_[probe];
    return score;
  }

 private:
  using Values = absl::flat_hash_map<KeyId, ScriptValue>;

  // Patterns and bit masks are tested while timed, as in the scan.
  static bool IsTest(const Probe& probe) {
    return probe.kind > Probe::Kind::kText;
  }

  void Parse(const Values& values) {
    for (ProbeId id = 0; id < criteria_.probes().size(); ++id) {
      const Probe& probe = criteria_.probes()[id];
      const auto found = values.find(probe.key);
      if (found == values.end() || IsTest(probe)) continue;
      parsed_.emplace_back(id, criteria_.Encode(probe, found->second));
    }
    starts_.push_back(parsed_.size());
  }

  Code Answer(ProbeId id, const Probe& probe) override {
    if (!IsTest(probe)) return codes_[id];
    const auto found = values_[query_].find(probe.key);
    return criteria_.Encode(
        probe, found == values_[query_].end() ? ScriptValue() : found->second);
  }

  const Criteria& criteria_;
  std::vector<Values> values_;                    // By query.
  std::vector<std::pair<ProbeId, Code>> parsed_;  // Of all queries, end to end.
  std::vector<size_t> starts_ = {0};
  std::vector<Code> missing_;  // By probe, as is `codes_`.
  std::vector<Code> codes_;
  size_t query_ = 0;
};

void MatchIndexed(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  PreparedQueries queries(*work->pack, work->queries);
  RuleSearch search(work->pack->responses());
  TimeMatching(
      state, *work, [&](size_t i) { return queries.Run(i, search); }, search);
}

template <PlainScan::Rules kRules>
void MatchScan(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  const ResponseSpec spec =
      ReadScripts(work->pack->files(), Cat("talker/", game.root));
  PlainScan scan(spec, kRules);
  std::vector<PlainScan::Query> queries;
  for (const ReferenceQuery& query : work->queries) {
    queries.push_back(scan.Prepare(query.facts));
  }
  TimeMatching(
      state, *work, [&](size_t i) { return scan.Run(queries[i]); }, scan);
}

// What `wits match` does: it starts from the names and texts of all the facts.
void MatchText(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  Matcher matcher(*work->pack);
  size_t next = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(matcher.Match(work->queries[next].facts));
    if (++next == work->queries.size()) next = 0;
  }
}

class NoConditions final : public RuleConditions {
  bool Holds(uint32_t /*condition*/, const Occasion& /*occasion*/) override {
    return false;
  }
  bool HasValue(uint32_t /*source*/) const override { return false; }
  Value ValueOf(uint32_t /*source*/, const Occasion& /*occasion*/) override {
    return {};
  }
  std::string TextOf(uint32_t /*source*/,
                     const Occasion& /*occasion*/) override {
    return "";
  }
  Row TargetOf(Row /*row*/) const override { return kNobody; }
  bool ReadsOfOthers(FactId /*fact*/) override { return false; }
};

// Gives each query a speaker that has its facts. As from a game, numbers come
// as numbers; text is not interned.
std::vector<Event> AddSpeakers(std::span<const ReferenceQuery> queries,
                               FactTable& facts) {
  std::vector<Event> events;
  for (const ReferenceQuery& query : queries) {
    const Event& event = events.emplace_back(events.size() + 1, query.topic);
    const Row row = facts.Add(event.id, "");
    for (const auto& [name, value] : query.facts) {
      const auto number = ParseNumber(std::get<std::string>(value));
      facts.WriteLoose(row, facts.InternKey(name),
                       number ? Value(*number) : value);
    }
  }
  return events;
}

// A dialogue's whole tick with one event: fetch facts, match, draw,
// build the line, write contexts and queue the follow-up. The next tick reports
// that line as failed, or its follow-up would be a second query.
void Speak(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  FactTable facts(work->pack->schema());
  const std::vector<Event> events = AddSpeakers(work->queries, facts);
  Clock clock;
  Notices notices(1);
  NoConditions conditions;
  Dialogue dialogue(work->pack->responses(), clock, facts, notices, conditions);

  Tick tick;
  std::vector<Line> lines;
  TickStats stats;
  double spoken = 0;
  double matched = 0;
  for (auto _ : state) {
    const Event& event = events[clock.tick++ % events.size()];
    clock.now += 600;  // Time for contexts that forbid a repeat to expire.
    dialogue.Apply(tick);
    dialogue.Speak({&event, 1}, {}, lines, stats);
    tick.reports.clear();
    for (const Line& line : lines) {
      tick.reports.push_back({line.id, 0, line.line, Outcome::kFailed});
    }
    spoken += static_cast<double>(lines.size());
    matched += static_cast<double>(stats.rule_hits.size());
    stats.rule_hits.clear();
    stats.queries.clear();
  }
  state.counters["matched"] = {matched, benchmark::Counter::kAvgIterations};
  state.counters["spoken"] = {spoken, benchmark::Counter::kAvgIterations};
}

// From the files on disk to a pack that is ready to serve.
void Load(benchmark::State& state, const ReferenceGame& game) {
  if (!LoadOrSkip(state, game)) return;
  for (auto _ : state) {
    benchmark::DoNotOptimize(LoadPackFromDisk(game.Root(DataFolder())));
  }
}

const bool kRegistered = [] {
  for (const ReferenceGame& game : kReferenceGames) {
    const auto add = [&](const char* prefix, auto function) {
      return benchmark::RegisterBenchmark(Cat(prefix, game.name).c_str(),
                                          function, game);
    };
    add("Match/indexed/", MatchIndexed);
    add("Match/bucketed/", MatchScan<PlainScan::Rules::kByConcept>);
    add("Match/scan/", MatchScan<PlainScan::Rules::kAll>);
    add("Match/text/", MatchText);
    if (game.name != "l4d2") continue;
    add("Speak/", Speak);
    add("Load/", Load)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace wits
