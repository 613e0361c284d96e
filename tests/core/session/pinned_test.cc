// Every compiler, instruction set and optimisation must give these digests.
// Only a deliberate change may change them: to what Wits decides for the first,
// and to that or to how it saves for the second.

#include <cstdint>

#include "gtest/gtest.h"

#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/digest.h"
#include "tests/support/game.h"
#include "tests/support/instruction_sets.h"

namespace wits::test {
namespace {

struct Digests {
  uint64_t decisions;
  uint64_t checkpoints;
};

void ExpectDigests(uint64_t packs, EntityId entities, int ticks,
                   const Digests& pinned) {
  Digest decided;
  Digest saved;
  for (uint64_t seed = 1; seed <= packs; ++seed) {
    Session session(MakePack(WriteRandomPack(seed).yaml), seed);
    RandomMatch match(seed, entities);
    Decisions decisions;
    for (int i = 0; i < ticks; ++i) {
      EXPECT_TRUE(session.Step(match.NextTick(), decisions).ok());
      match.Obey(decisions);
      decided.Add(decisions);
    }
    saved.Add(session.Save());
  }
  EXPECT_EQ(decided.value(), pinned.decisions);
  EXPECT_EQ(saved.value(), pinned.checkpoints);
}

TEST(PinnedTest, SmallMatchesOfRandomPacksAreAlwaysDecidedAlike) {
  OnEachInstructionSet([] {
    ExpectDigests(100, 30, 100,
                  {.decisions = 5128384489049435600U,
                   .checkpoints = 14235574572695023054U});
  });
}

// These fill several batches, and have groups of hundreds.
TEST(PinnedTest, CrowdedMatchesOfRandomPacksAreAlwaysDecidedAlike) {
  OnEachInstructionSet([] {
    ExpectDigests(12, 1200, 12,
                  {.decisions = 11690083953854980567U,
                   .checkpoints = 14835227319393177002U});
  });
}

}  // namespace
}  // namespace wits::test
