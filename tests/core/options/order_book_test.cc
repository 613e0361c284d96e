#include "core/options/order_book.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {
namespace {

using ::testing::HasSubstr;
using ::testing::SizeIs;

TEST(OrderBookTest, NumbersStartAgainAtOneAndLateReportsStayLate) {
  const Schema schema;
  Roster roster(schema);
  const Row row = roster.Add(7);
  OrderBook book(roster, SIZE_MAX);
  book.Resize(roster.row_count());
  book.set_last_number(UINT32_MAX - 1);
  std::vector<Order> orders;
  for (const uint32_t number : {UINT32_MAX, 1U}) {
    book.BeginTick(orders);
    book.Give(row).job = "patrol";
    book.Publish([](Row) { return std::string_view(); }, orders);
    EXPECT_EQ(orders.at(0).order, number);
  }

  const auto notices_of = [&](uint32_t number) {
    Notices notices(10);
    const Report report{7, number};
    book.TakeReports({&report, 1}, notices);
    std::vector<Notice> raised;
    NoticeCounts counts;
    notices.Drain(raised, counts);
    return raised;
  };
  EXPECT_THAT(notices_of(UINT32_MAX), SizeIs(0));
  EXPECT_EQ(book.reported(row), Outcome::kNone);
  EXPECT_THAT(notices_of(2), SizeIs(1));
  EXPECT_THAT(notices_of(1), SizeIs(0));
  EXPECT_EQ(book.reported(row), Outcome::kDone);
}

TEST(OrderBookTest, TheTextOfAReplyCountsAgainstTheSessionsLimit) {
  const std::string text(20'000, 'a');
  for (const std::string& yaml :
       {Cat("behaviors: {b: {job: ", text, "}}"),
        Cat("behaviors: {b: {params: {p: ", text, "}}}"),
        Cat("behaviors: {b: {say: HELLO}}\nrules: {r: {concept: HELLO, lines: ",
            text, "}}")}) {
    const auto pack =
        MakePack(Cat(yaml, "\narchetypes: {npc: {behaviors: [b]}}"));
    const auto step = [&](EntityId npcs) {
      Tick tick;
      for (EntityId id = 1; id <= npcs; ++id)
        tick.entities.push_back({id, "npc"});
      Decisions decisions;
      return Session(pack, 1, {.bytes = 1 << 20}).Step(tick, decisions);
    };
    EXPECT_TRUE(step(40).ok());
    EXPECT_THAT(step(400).ToString(), HasSubstr("needs more than"));
  }
}

}  // namespace
}  // namespace wits::test
