#ifndef WITS_SERVER_STATS_SURVEY_H_
#define WITS_SERVER_STATS_SURVEY_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"

#include "server/recording/history.h"
#include "server/stats/statistics.h"
#include "server/stats/tallies.h"

namespace wits {

// Takes the statistics of matches, a tick at a time, so that its caller can
// show progress or pause. It counts the orders and lines that were recorded,
// and plays along for what they do not show. Its memory does not grow with the
// number of ticks. For one thread at a time. After an error it must be dropped.
class Survey {
 public:
  Survey();
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey();

  // Turns to another match, and gives the ticks that it will count: those that
  // the history holds now. Any that it loses meanwhile are passed over.
  absl::StatusOr<TickRange> Begin(std::shared_ptr<History> history);
  // Counts a tick. False once the match has no more.
  absl::StatusOr<bool> Step();
  // How much of the match has been counted, from 0 to 1.
  double done() const;

  // Of all the matches together. Call it last.
  Statistics Finish();

 private:
  struct Playback;

  absl::StatusOr<bool> CountNext();
  void EndPlayback();

  Tallies tallies_;
  Statistics totals_;
  uint32_t matches_ = 0;
  std::shared_ptr<History> history_;
  TickRange range_;
  uint64_t next_tick_ = 1;
  Now now_;
  std::unique_ptr<Playback> playback_;
};

}  // namespace wits

#endif  // WITS_SERVER_STATS_SURVEY_H_
