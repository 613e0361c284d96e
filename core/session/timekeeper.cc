#include "core/session/timekeeper.h"

#include <cmath>

#include "core/base/text.h"

namespace wits {
namespace {

constexpr Seconds kDay = 86'400;
constexpr Seconds kYear = 365.25 * kDay;
// Far beyond any game's clock, and no difference of two times overflows.
constexpr Seconds kLatest = 1e15;

}  // namespace

void Timekeeper::Advance(Seconds game_time, Notices& notices) {
  const bool first = clock_.tick++ == 0;
  clock_.elapsed = 0;
  if (!(std::abs(game_time) <= kLatest)) {
    return notices.Add(
        NoticeKind::kTime, 0,
        Cat("the time ", game_time,
            " is not finite, or too large; the clock holds at ", clock_.now));
  }
  if (first) {
    clock_.now = game_time;
    if (std::abs(game_time) > kDay) clock_.epoch = game_time;
    return;
  }
  const Seconds now = jumped_at_ + (game_time - jumped_to_);
  if (now >= clock_.now && now - clock_.now <= kYear) {
    clock_.elapsed = now - clock_.now;
    clock_.now = now;
    return;
  }
  notices.Add(NoticeKind::kTime, 0,
              Cat("the time ", game_time,
                  now < clock_.now ? " runs backward" : " is over a year on",
                  "; this tick takes no time, and the clock goes on from ",
                  clock_.now));
  jumped_to_ = game_time;
  jumped_at_ = clock_.now;
}

void Timekeeper::Save(ArchiveWriter& out) const {
  out.Put<uint64_t>(clock_.seed);
  out.Put<uint64_t>(clock_.tick);
  for (const Seconds time : {clock_.now, clock_.epoch, jumped_to_, jumped_at_})
    out.Put<double>(time);
}

void Timekeeper::Load(CheckpointReader& in) {
  const auto finite_time = [&] {
    const Seconds time = in.GetTime();
    if (!std::isfinite(time)) in.Fail();
    return time;
  };
  clock_ = {.seed = in.Get<uint64_t>(),
            .tick = in.Get<uint64_t>(),
            .now = finite_time()};
  if (in.format() == 1) return;
  clock_.epoch = finite_time();
  jumped_to_ = finite_time();
  jumped_at_ = finite_time();
}

}  // namespace wits
