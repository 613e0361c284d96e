#include "server/commands/progress.h"

#include <chrono>
#include <sstream>

#include "gtest/gtest.h"

namespace wits {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

class ProgressTest : public testing::Test {
 protected:
  Progress On(bool terminal) {
    return {out, terminal, [this] { return now; }};
  }

  std::ostringstream out;
  Progress::Time now;
};

TEST_F(ProgressTest, ShortWorkShowsNothing) {
  for (const bool terminal : {false, true}) {
    Progress progress = On(terminal);
    now += milliseconds(100);
    progress.Show("replaying", 0.5);
  }
  EXPECT_EQ(out.str(), "");
}

TEST_F(ProgressTest, TerminalGetsOneLineThatIsWipedAtTheEnd) {
  {
    Progress progress = On(true);
    now += seconds(1);
    progress.Show("reading", 0.25);
    now += seconds(1);
    progress.Show("go", 0.5);
  }
  EXPECT_EQ(out.str(),
            "\rwits: reading, 25%"
            "\rwits: go, 50%     "
            "\r                  \r");
}

TEST_F(ProgressTest, LogGetsALineEveryFewSeconds) {
  Progress progress = On(false);
  for (int second = 1; second <= 10; ++second) {
    now += seconds(1);
    progress.Show("replaying", second / 10.0);
  }
  EXPECT_EQ(out.str(), "wits: replaying, 50%\nwits: replaying, 100%\n");
}

}  // namespace
}  // namespace wits
