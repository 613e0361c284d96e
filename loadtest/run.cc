#include "loadtest/run.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <deque>
#include <functional>
#include <future>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

#include "loadtest/paced_match.h"

namespace wits::loadtest {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{250};

constexpr size_t kMaxThreads = 8;

std::optional<Usage> Measure(const OwnServer* server) {
  return server == nullptr ? std::nullopt : server->Measure();
}

double OwnCpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// Plays every `stride`th match from `first` to its end.
void PlayShare(std::deque<PacedMatch>& matches, size_t first, size_t stride,
               Instant start) {
  using Turn = std::pair<Instant, size_t>;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
  for (size_t i = first; i < matches.size(); i += stride) {
    matches[i].Begin(start);
    turns.emplace(start, i);
  }
  while (!turns.empty()) {
    const auto [when, index] = turns.top();
    turns.pop();
    std::this_thread::sleep_until(when);
    if (const auto next = matches[index].Advance()) turns.emplace(*next, index);
  }
}

}  // namespace

Result Run(const Plan& plan, const OwnServer* server,
           const std::function<void(const Result&)>& progress) {
  const std::optional<Usage> idle = Measure(server);
  Tally tally(plan.hz);
  const Instant begun = Now();
  std::deque<PacedMatch> matches;
  for (size_t i = 0; i < plan.sessions; ++i) {
    matches.emplace_back(plan, i, tally);
  }
  const Instant deadline = Now() + FromSeconds(plan.timeout);
  for (PacedMatch& match : matches) match.AwaitSetUp(deadline);
  const double setup_seconds = SecondsSince(begun);

  const Instant start = Now();
  const double cpu_at_start = OwnCpuSeconds();
  const auto result_so_far = [&] {
    return Result{tally.totals(), SecondsSince(start),
                  OwnCpuSeconds() - cpu_at_start, setup_seconds};
  };
  const size_t threads =
      std::clamp<size_t>(std::thread::hardware_concurrency(), 1,
                         std::min(plan.sessions, kMaxThreads));
  std::vector<std::future<void>> plays;
  plays.reserve(threads);
  for (size_t i = 0; i < threads; ++i) {
    plays.push_back(std::async(std::launch::async, PlayShare, std::ref(matches),
                               i, threads, start));
  }
  for (const std::future<void>& play : plays) {
    while (play.wait_for(kProgressInterval) != std::future_status::ready) {
      progress(result_so_far());
    }
  }

  Result result = result_so_far();
  if (result.totals.errors == 0) {
    // The last tick stands for a whole period, however soon it was answered.
    result.seconds =
        std::max(result.seconds,
                 static_cast<double>(plan.ticks_per_session()) / plan.hz);
  }
  // The sessions are still open, so their memory counts.
  if (const std::optional<Usage> busy = Measure(server); idle && busy) {
    result.server = {busy->cpu_seconds - idle->cpu_seconds,
                     busy->resident_bytes - idle->resident_bytes};
  }
  return result;
}

}  // namespace wits::loadtest
