// A match that moves between replicas whose packs differ.
#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Keeps a checkpoint and the ticks since, as the SDK does.
class Cluster {
 public:
  explicit Cluster(const std::string& yaml) : session_(MakePack(yaml), 1) {
    Checkpoint();
  }

  Decisions Play(Tick tick) {
    Decisions decisions;
    EXPECT_TRUE(session_.Step(tick, decisions).ok());
    tick.heard = decisions;
    kept_.push_back(std::move(tick));
    return decisions;
  }

  void Checkpoint() {
    checkpoint_ = session_.Save();
    kept_.clear();
  }

  // The session is also saved and loaded after each tick of the replay.
  void FailOverTo(const std::string& yaml) {
    const std::shared_ptr<const Pack> pack = MakePack(yaml);
    session_ = *Session::Load(pack, checkpoint_);
    for (const Tick& tick : kept_) {
      Decisions dropped;
      EXPECT_TRUE(session_.Step(tick, dropped).ok());
      session_ = *Session::Load(pack, session_.Save());
    }
  }

  const Session& session() const { return session_; }

 private:
  Session session_;
  std::string checkpoint_;
  std::vector<Tick> kept_;
};

// Random packs all have the same names, so any one is an edit of any other.
std::string EditedPack(Random& random) {
  std::string yaml = WriteRandomPack(1 + random.Below(40)).yaml;
  const std::string most = "if(world.alarm, 8, 4)";
  yaml.replace(yaml.find(most), most.size(), Cat(1 + random.Below(6)));
  return Cat(yaml,
             "rules:\n  first: {concept: shot, matchonce: true, bonus: 1, ",
             "lines: Once., when: health > ", 20 * random.Below(5), "}\n",
             "  other: {concept: shot, lines: [Ow., Oof.], when: health < ",
             20 * random.Below(5), "}\n");
}

void ExpectAgreement(const Tick& tick, const Decisions& decisions,
                     const RandomMatch& match, const Session& session) {
  const std::vector<EntitySummary> everyone = session.View();
  ASSERT_EQ(everyone.size(), match.entities().size());
  for (const EntitySummary& known : everyone) {
    const RandomMatch::Entity& entity = match.entities().at(known.id);
    if (!entity.acts()) continue;
    EXPECT_EQ(entity.order.option, known.option) << known.id;
    EXPECT_EQ(entity.order.state, known.state) << known.id;
  }
  for (const Report& report : tick.reports) {
    EXPECT_NE(match.entities().at(report.id).order.order, report.order)
        << "the report of " << report.id << " did nothing";
  }
  for (const Notice& notice : decisions.notices)
    EXPECT_EQ(notice.message.find("report"), std::string::npos);
}

TEST(ResumeTest, AfterAnyResumeTheGameAndTheServerAgree) {
  int resumes = 0;
  int grants = 0;
  for (uint64_t seed = 1; seed <= 40 && !HasFailure(); ++seed) {
    Random random(seed);
    Cluster cluster(EditedPack(random));
    RandomMatch match(seed);
    int spent = 0;
    for (int number = 0; number < 120 && !HasFailure(); ++number) {
      SCOPED_TRACE(Cat("seed ", seed, ", tick ", number));
      if (random.Below(10) == 0) cluster.Checkpoint();
      for (; random.Below(8) == 0; ++resumes)
        cluster.FailOverTo(EditedPack(random));
      const Tick tick = match.NextTick();
      const Decisions decisions = cluster.Play(tick);
      for (const Spawn& spawn : decisions.spawns) {
        ASSERT_FALSE(match.entities().contains(spawn.id)) << "granted twice";
        ++grants;
      }
      match.Obey(decisions);
      ExpectAgreement(tick, decisions, match, cluster.session());
      spent += static_cast<int>(
          std::ranges::count(decisions.lines, "first", &Line::rule));
    }
    EXPECT_EQ(spent, 1) << "seed " << seed;
  }
  EXPECT_GT(resumes, 400);
  EXPECT_GT(grants, 200);
}

TEST(ResumeTest, OnlyAnNpcThatWouldHaveDoneOtherwiseGetsANewOrder) {
  const auto pack = [](int nerve) {
    return Cat(
        "facts: {health: number}\n"
        "archetypes: {guard: {behaviors: [run, watch]}, cook: {behaviors: "
        "stir}}\n"
        "behaviors: {stir: {}, watch: {}, run: {weight: 2, when: health < ",
        nerve, "}}");
  };
  Cluster cluster(pack(20));
  cluster.Play({.entities = {{1, "guard", {}, {{"health", 90.0}}}}});
  cluster.Play({.time = 1, .entities = {{1, "", {}, {{"health", 45.0}}}}});
  const uint32_t stirring =
      cluster.Play({.time = 2, .entities = {{2, "cook"}}}).orders.at(0).order;
  cluster.FailOverTo(pack(60));
  EXPECT_THAT(cluster.Play({.time = 3}).orders,
              ElementsAre(testing::Field(&Order::job, "run")));
  EXPECT_THAT(cluster.Play({.time = 4}).orders, IsEmpty());
  EXPECT_THAT(cluster.Play({.time = 5, .reports = {{2, stirring}}}).orders,
              ElementsAre(testing::Field(&Order::job, "stir")));
}

TEST(ResumeTest, AConversationGoesOnFromTheLineThatWasHeard) {
  const auto pack = [](const char* when) {
    return Cat(
        "rules: {ask: {concept: hi, lines: Well?, when: ", when,
        ", then: {who: any, lines: Fine., then: {who: from, lines: Good.}}}}");
  };
  Cluster cluster(pack("true"));
  cluster.Play({.entities = {{1}, {2}}, .events = {{1, "hi"}}});
  ASSERT_EQ(cluster.Play({.time = 1, .reports = {{1, 0, 1}}}).lines.size(), 1U);
  cluster.FailOverTo(pack("false"));
  const Decisions last = cluster.Play({.time = 2, .reports = {{2, 0, 2}}});
  ASSERT_EQ(last.lines.size(), 1U);
  EXPECT_EQ(
      Cat(last.lines[0].id, " ", last.lines[0].line, " ", last.lines[0].text),
      "1 3 Good.");
}

}  // namespace
}  // namespace wits::test
