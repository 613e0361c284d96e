// Every compiler, instruction set and optimisation must give these digests.
// Only a deliberate change to what Wits decides or saves may change them.

#include <cstdint>

#include "gtest/gtest.h"

#include "tests/core/session/random_match.h"
#include "tests/core/session/random_pack.h"
#include "tests/support/digest.h"
#include "tests/support/game.h"
#include "tests/support/instruction_sets.h"

namespace wits::test {
namespace {

uint64_t DigestOfMatches(uint64_t packs, EntityId entities, int ticks) {
  Digest digest;
  for (uint64_t seed = 1; seed <= packs; ++seed) {
    Session session(MakePack(WriteRandomPack(seed).yaml), seed);
    RandomMatch match(seed, entities);
    Decisions decisions;
    for (int i = 0; i < ticks; ++i) {
      EXPECT_TRUE(session.Step(match.NextTick(), decisions).ok());
      match.Obey(decisions);
      digest.Add(decisions);
    }
    digest.Add(session.Save());
  }
  return digest.value();
}

TEST(PinnedTest, SmallMatchesOfRandomPacksAreAlwaysDecidedAlike) {
  OnEachInstructionSet(
      [] { EXPECT_EQ(DigestOfMatches(100, 30, 100), 15710676490770668967U); });
}

// These fill several batches, and have groups of hundreds.
TEST(PinnedTest, CrowdedMatchesOfRandomPacksAreAlwaysDecidedAlike) {
  OnEachInstructionSet(
      [] { EXPECT_EQ(DigestOfMatches(12, 1200, 12), 3586200853021781043U); });
}

}  // namespace
}  // namespace wits::test
