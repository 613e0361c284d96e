// Times the dialogue of five real games. An iteration is one query, and the
// queries take turns.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "benchmark/benchmark.h"

#include "core/pack/pack.h"
#include "core/responses/dialogue.h"
#include "core/responses/matcher.h"
#include "loadtest/baseline/plain_scan.h"
#include "loadtest/baseline/reference_games.h"

namespace wits {
namespace {

std::filesystem::path DataFolder() {
  const char* folder = std::getenv("WITS_REFERENCE_DIR");
  return std::filesystem::path(WITS_SOURCE_DIR) /
         (folder != nullptr ? folder : "../shared") / "response-rules";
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

// A query that is interned and parsed beforehand, as the scan's are.
class PreparedQuery final : public QuerySource {
 public:
  PreparedQuery(const Pack& pack, std::span<const NamedValue> facts)
      : criteria_(pack.responses().criteria()) {
    absl::flat_hash_map<KeyId, ScriptValue> values;
    for (const auto& [name, value] : facts) {
      values[pack.schema().keys().Find(name)] = ScriptValue::Of(value);
    }
    values.erase(kNoIndex);
    for (ProbeId id = 0; id < criteria_.probes().size(); ++id) {
      const Probe& probe = criteria_.probes()[id];
      const auto found = values.find(probe.key);
      if (found == values.end()) continue;
      const bool is_test = probe.kind > Probe::Kind::kText;
      // Patterns and bit masks are tested while timed, as in the scan.
      if (is_test) {
        to_test_[id] = found->second;
      } else {
        parsed_[id] = criteria_.Encode(probe, found->second);
      }
    }
  }

  Code Answer(ProbeId id, const Probe& probe) override {
    if (const auto found = parsed_.find(id); found != parsed_.end()) {
      return found->second;
    }
    const auto found = to_test_.empty() ? to_test_.end() : to_test_.find(id);
    return criteria_.Encode(
        probe, found == to_test_.end() ? ScriptValue() : found->second);
  }

 private:
  const Criteria& criteria_;
  absl::flat_hash_map<ProbeId, Code> parsed_;
  absl::flat_hash_map<ProbeId, ScriptValue> to_test_;
};

void MatchIndexed(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  std::vector<PreparedQuery> queries;
  for (const ReferenceQuery& query : work->queries) {
    queries.emplace_back(*work->pack, query.facts);
  }
  RuleSearch search(work->pack->responses());
  TimeMatching(
      state, *work, [&](size_t i) { return search.Run(queries[i]); }, search);
}

void MatchScan(benchmark::State& state, const ReferenceGame& game) {
  const std::optional<Workload> work = LoadOrSkip(state, game);
  if (!work) return;
  const ResponseSpec spec =
      ReadScripts(work->pack->files(), Cat("talker/", game.root));
  PlainScan scan(spec);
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
  Matcher matcher(work->pack->responses(), work->pack->schema());
  size_t next = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(matcher.Match(work->queries[next].facts));
    if (++next == work->queries.size()) next = 0;
  }
}

class NoConditions final : public RuleConditions {
  bool Holds(uint32_t /*condition*/, Row /*speaker*/,
             const Event& /*event*/) override {
    return false;
  }
};

// Gives each query a speaker that has its facts, as unparsed text.
std::vector<Event> AddSpeakers(std::span<const ReferenceQuery> queries,
                               FactTable& facts) {
  std::vector<Event> events;
  for (const ReferenceQuery& query : queries) {
    const Event& event = events.emplace_back(events.size() + 1, query.topic);
    const Row row = facts.Add(event.id, "");
    for (const auto& [name, value] : query.facts) {
      facts.WriteLoose(row, facts.InternKey(name), value);
    }
  }
  return events;
}

// A dialogue's whole tick with one event: fetch and parse facts, match, draw,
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
    lines.clear();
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
    add("Match/scan/", MatchScan);
    add("Match/text/", MatchText);
    if (game.name != "l4d2") continue;
    add("Speak/", Speak);
    add("Load/", Load)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace wits
