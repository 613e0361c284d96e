// How loading and matching grow with the number of rules, on made-up scripts.
// The concepts and speakers stay the same, so more rules compete for each
// query.

#include <string>
#include <vector>

#include "benchmark/benchmark.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/pack/pack.h"
#include "core/session/matcher.h"
#include "loadtest/bench/heap.h"

namespace wits {
namespace {

constexpr size_t kQueries = 4000;

// A fact of every query, and how many values it has.
struct Key {
  const char* name;
  size_t values;
  size_t one_rule_in;  // So many test it.
};
constexpr Key kKeys[] = {{"concept", 200, 1}, {"who", 8, 1},
                         {"map", 30, 2},      {"subject", 20, 3},
                         {"weapon", 12, 4},   {"mood", 3, 3}};

FileMap WriteScript(size_t rules) {
  std::string text;
  for (const Key& key : kKeys) {
    for (size_t value = 0; value < key.values; ++value) {
      text += Cat("criterion ", key.name, value, " ", key.name, " v", value,
                  " required\n");
    }
  }
  for (int tenth = 1; tenth < 10; ++tenth) {
    text +=
        Cat("criterion hurt", tenth, " health <", 10 * tenth, " required\n");
  }
  Random random(1);
  for (size_t rule = 0; rule < rules; ++rule) {
    text += Cat("response say", rule, " { scene scenes/a", rule,
                ".vcd\n scene scenes/b", rule, ".vcd\n}\nrule rule", rule,
                " {\n criteria");
    for (const Key& key : kKeys) {
      if (random.Below(key.one_rule_in) != 0) continue;
      text += Cat(" ", key.name, random.Below(key.values));
    }
    if (random.Below(3) == 0) text += Cat(" hurt", 1 + random.Below(9));
    text += Cat("\n response say", rule, "\n}\n");
  }
  return {{"pack.yaml", "format: 1\nscripts: [rules.txt]\n"},
          {"rules.txt", text}};
}

void LoadRules(benchmark::State& state) {
  const FileMap files = WriteScript(state.range(0));
  for (auto _ : state) {
    const double before = loadtest::BytesInUse();
    const auto pack = LoadPack(files).pack;
    if (pack == nullptr) return state.SkipWithError("the script does not load");
    state.counters["bytes"] = loadtest::BytesInUse() - before;
  }
}

// As `wits match` does it, from names and texts.
void MatchRules(benchmark::State& state) {
  const auto pack = LoadPack(WriteScript(state.range(0))).pack;
  if (pack == nullptr) return state.SkipWithError("the script does not load");
  Random random(2);
  std::vector<std::vector<NamedValue>> queries(kQueries);
  for (std::vector<NamedValue>& facts : queries) {
    for (const Key& key : kKeys) {
      facts.push_back({key.name, Cat("v", random.Below(key.values))});
    }
    facts.push_back({"health", 100 * random.Uniform()});
  }
  Matcher matcher(*pack);
  size_t next = 0;
  double matched = 0;
  for (auto _ : state) {
    matched += matcher.Match(queries[next++ % kQueries]).score > 0 ? 1 : 0;
  }
  state.counters["matched"] = {matched, benchmark::Counter::kAvgIterations};
}

BENCHMARK(LoadRules)
    ->Name("Rules/load")
    ->Arg(10'000)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(MatchRules)->Name("Rules/match")->Arg(10'000)->Arg(100'000);

}  // namespace
}  // namespace wits
