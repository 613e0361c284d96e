// Replaces this program's `operator new`, to count what a tick allocates.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/pack/pack.h"
#include "tests/support/game.h"
#include "tests/support/reference.h"

namespace {

size_t allocations = 0;

}  // namespace

void* operator new(size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace wits::test {
namespace {

constexpr EntityId kPlayer = 1000;
constexpr EntityId kFirstCover = 1001;
constexpr EntityId kNpcs = 300;

Tick FirstTick() {
  Tick tick{.entities = {{kPlayer, "player"},
                         {kFirstCover, "cover"},
                         {kFirstCover + 1, "cover"}}};
  for (EntityId id = 1; id <= kNpcs; ++id) {
    const auto archetypes = {"soldier", "medic", "thug", "boss", "zombie"};
    tick.entities.push_back({id, archetypes.begin()[id % archetypes.size()],
                             Cat("squad", id / 10)});
  }
  return tick;
}

// Nobody comes or goes, and all else changes.
Tick NextTick(int number, const Decisions& last, Random& random) {
  Tick tick{.time = number / 10.0};
  for (EntityId id = 1; id <= kNpcs; ++id) {
    if (random.Below(10) != 0) continue;
    tick.entities.push_back(
        {.id = id,
         .facts = {{"x", 3000 * random.Uniform()},
                   {"health", 100 * random.Uniform()},
                   {"ammo", static_cast<double>(random.Below(5))},
                   {"has_grenade", random.Below(2) == 0},
                   {"sees_enemy", random.Below(4) != 0},
                   {"enemy", random.Below(5) == 0 ? 0.0 : kPlayer},
                   {"cover_in_reach", Ids{kFirstCover + random.Below(2)}}}});
    if (random.Below(4) == 0) tick.events.push_back({id, "TLK_WOUND"});
  }
  for (const Order& order : last.orders) {
    if (random.Below(3) == 0) tick.reports.push_back({order.id, order.order});
  }
  return tick;
}

TEST(AllocationTest, ASteadyTickOfTheRiotAllocatesNothing) {
  constexpr int kTicksToGrow = 3000;
  constexpr int kTicks = 500;
  Session session(LoadPackFromDisk(SourcePath("examples/riot")).pack, 1);
  Random random(1);
  Decisions decisions;
  ASSERT_TRUE(session.Step(FirstTick(), decisions).ok());
  size_t ticks_that_allocated = 0;
  size_t answers = 0;
  for (int number = 1; number <= kTicksToGrow + kTicks; ++number) {
    const Tick tick = NextTick(number, decisions, random);
    const size_t before = allocations;
    const bool ok = session.Step(tick, decisions).ok();
    const bool allocated = allocations > before;
    ASSERT_TRUE(ok && decisions.notices.empty());
    if (number == 1) {
      ASSERT_TRUE(allocated) << "or the count does not work";
    }
    if (number <= kTicksToGrow) continue;
    ticks_that_allocated += allocated ? 1 : 0;
    answers += std::min(decisions.orders.size(), decisions.lines.size());
  }
  EXPECT_GT(answers, 3 * kTicks);
  // A buffer still grows now and then, when a tick sets a new record.
  EXPECT_LE(ticks_that_allocated, kTicks / 50);
}

}  // namespace
}  // namespace wits::test
