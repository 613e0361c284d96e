// Long runs of talk, on the scripts of real games and on random ones.
#include <malloc.h>

#include <string>
#include <vector>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/pack/pack.h"
#include "loadtest/baseline/reference_games.h"
#include "tests/core/speech/talk.h"
#include "tests/support/reference.h"

namespace wits::test {
namespace {

constexpr Seconds kTickSeconds = 0.1;

// A cast that raises `queries` at random, reports on some of its lines, and is
// replaced one by one with new entities.
class Chatter {
 public:
  Chatter(const std::vector<ReferenceQuery>& queries, uint64_t seed)
      : queries_(queries), random_(seed) {
    NameTable names;
    for (const ReferenceQuery& query : queries) {
      for (const auto& [key, value] : query.facts) {
        if (EqualsIgnoringCase(key, "who")) names.Intern(ToText(value));
      }
    }
    for (uint32_t i = 0; i < kCast; ++i) {
      cast_.push_back({0, i < names.size() ? names[i] : "extra"});
    }
  }

  Tick Next(const Decisions& last) {
    Tick tick;
    for (auto& [id, name] : cast_) {
      if (id != 0 && random_.Below(2000) != 0) continue;
      if (id != 0) tick.removed.push_back(id);
      id = ++ids_;
      tick.entities.push_back(
          {id, "npc", Cat("squad", id % 3), {{"who", name}}});
    }
    for (const Line& line : last.lines) {
      const size_t fate = random_.Below(8);
      if (fate > 3) continue;
      tick.reports.push_back({line.id, 0, line.line,
                              fate == 0 ? Outcome::kFailed : Outcome::kDone});
    }
    if (random_.Below(2) == 0) {
      const ReferenceQuery& query = queries_[random_.Below(queries_.size())];
      tick.events.push_back({cast_[random_.Below(kCast)].first, query.topic,
                             query.facts, random_.Below(10) == 0});
    }
    return tick;
  }

 private:
  static constexpr uint32_t kCast = 24;

  const std::vector<ReferenceQuery>& queries_;
  Random random_;
  std::vector<std::pair<EntityId, std::string>> cast_;
  EntityId ids_ = 0;
};

// Returns how many lines were said.
size_t ExpectSavingChangesNothing(const std::shared_ptr<const Pack>& pack,
                                  const std::vector<ReferenceQuery>& queries,
                                  uint64_t seed, int ticks) {
  Game steady(pack, seed);
  Game saved(pack, seed);
  Chatter chatter(queries, seed);
  size_t lines = 0;
  for (int i = 0; i < ticks && !testing::Test::HasFailure(); ++i) {
    steady.tick() = saved.tick() = chatter.Next(steady.decisions());
    EXPECT_EQ(saved.Reload().Step(kTickSeconds), steady.Step(kTickSeconds));
    lines += steady.decisions().lines.size();
  }
  EXPECT_TRUE(saved.session().Save() == steady.session().Save());
  return lines;
}

std::string RandomScript(Random random) {
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random.Below(choices.size())] + " ";
  };
  const auto topic = [&] { return Cat("c", random.Below(5), " "); };
  std::string script;
  for (int rule = 0; rule < 20; ++rule) {
    std::string entries = pick({"", "", "sequential", "permitrepeats"});
    entries += pick({"", "", "", "norepeat"});
    for (size_t entry = random.Below(4); entry > 0; --entry) {
      entries += Cat("\nprint t", random.Below(3), " ");
      entries += pick({"", "odds 50", "displayfirst", "delay \"0,1\"",
                       "respeakdelay \"1,3\"", "speakonce"});
      if (random.Below(2) == 0) continue;
      entries += "then " + pick({"self", "any", "all", "from", "subject", "b"});
      entries += topic();
      entries += pick({"n:1", "subject:a", "$m:1"});
      entries += pick({"0", "0.5", "-0.3"});
    }
    std::string more = pick({"", "n \"<2\"", "worldm 1", "m \"!=1\" required",
                             "randomnum \"<50\" required", "from a"});
    more += "\napplycontext ";
    more += pick({"\"n:++1:2\"", "\"m:1:1\"", "\"m:!,n:0\""});
    more += pick(
        {"", "", "applycontexttoworld", "applycontexttosquad", "matchonce"});
    script += NamedRule(Cat("R", rule), topic(), entries, more);
  }
  return script;
}

TEST(ChatterTest, SavingAtEveryTickChangesNothingInRandomScripts) {
  std::vector<ReferenceQuery> queries;
  for (int i = 0; i < 5; ++i) {
    queries.push_back({Cat("c", i), {{"who", i % 2 == 0 ? "a" : "b"}}});
  }
  size_t lines = 0;
  for (uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto pack = TalkPack(RandomScript(Random(seed)),
                               "speech: {line_time: 700ms}\n"
                               "facts: {m: {type: number, memory: true}}");
    lines += ExpectSavingChangesNothing(pack, queries, seed, 150);
  }
  EXPECT_GT(lines, 1000);
}

class RealChatterTest : public testing::TestWithParam<size_t> {
 protected:
  void SetUp() override {
    const auto data = ReferencePath("response-rules");
    if (!data) GTEST_SKIP() << kNoReference;
    const ReferenceGame& game = kReferenceGames[GetParam()];
    const auto scripts = LoadPackFromDisk(game.Root(*data)).pack;
    ASSERT_NE(scripts, nullptr);
    Files files;
    for (const auto& [path, text] : scripts->files()) {
      files["scripts/" + path] = text;
    }
    pack_ = MakePack(
        Cat("speech: {line_time: 2s}\nscripts: scripts/talker/", game.root),
        std::move(files));
    queries_ = ReadQueries(game, *data);
  }

  const std::shared_ptr<const Pack>& pack() const { return pack_; }
  const std::vector<ReferenceQuery>& queries() const { return queries_; }

 private:
  std::shared_ptr<const Pack> pack_;
  std::vector<ReferenceQuery> queries_;
};

TEST_P(RealChatterTest, SavingAtEveryTickChangesNothing) {
  EXPECT_GT(ExpectSavingChangesNothing(pack(), queries(), 1, 1000), 100);
}

TEST_P(RealChatterTest, MemoryIsFlatAfterAnHour) {
  Game game(pack());
  Chatter chatter(queries(), 1);
  size_t lines = 0;
  const auto bytes_after = [&](int minutes) {
    for (int i = 0; i < minutes * 60 / kTickSeconds; ++i) {
      game.tick() = chatter.Next(game.decisions());
      lines += game.Step(kTickSeconds).lines.size();
    }
    const struct mallinfo2 heap = mallinfo2();
    return std::pair(heap.uordblks + heap.hblkhd, game.session().Save().size());
  };
  const auto [heap, saved] = bytes_after(30);
  const auto [final_heap, final_saved] = bytes_after(30);
  // A leak of 16 bytes a line would be more than this.
  constexpr size_t kSlack = 40'000;
  EXPECT_GT(lines / 2 * 16, kSlack);
  EXPECT_LT(final_heap, heap + kSlack);
  EXPECT_LT(final_saved, saved + kSlack);
  RecordProperty("lines", Cat(lines));
  RecordProperty("heap", Cat(heap, " to ", final_heap));
  RecordProperty("saved", Cat(saved, " to ", final_saved));
}

INSTANTIATE_TEST_SUITE_P(Games, RealChatterTest,
                         testing::Range<size_t>(0, kReferenceGames.size()),
                         [](const auto& game) {
                           return std::string(kReferenceGames[game.param].name);
                         });

}  // namespace
}  // namespace wits::test
