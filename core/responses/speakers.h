#ifndef WITS_CORE_RESPONSES_SPEAKERS_H_
#define WITS_CORE_RESPONSES_SPEAKERS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/random.h"
#include "core/facts/roster.h"

namespace wits {

// Who is speaking which line, and which concepts each may not use yet.
class Speakers {
 public:
  // The arguments must outlive this object.
  Speakers(const Clock& clock, const Roster& roster)
      : clock_(clock), roster_(roster) {}

  // Makes room for new entities, and forgets the removed.
  void Update();

  uint32_t lines_issued() const { return lines_issued_; }
  // The number of its latest line; zero if it has had none.
  uint32_t line(Row row) const { return by_row_[row].line; }
  bool IsSpeaking(Row row) const { return !clock_.Reached(by_row_[row].ends); }
  // Speaking, or in the pause after its line.
  bool IsBusy(Row row) const {
    return !clock_.Reached(by_row_[row].ends + by_row_[row].delay);
  }

  // Returns the line's number.
  uint32_t StartLine(Row row, Seconds length, Seconds delay);
  void EndLine(Row row) { by_row_[row].ends = clock_.now; }

  void Forbid(Row row, std::string_view topic, Seconds until);
  bool IsForbidden(Row row, std::string_view topic) const;

  // The draws for its next query in this tick.
  Random NextDraws(Row row);

  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  struct Speaker {
    uint32_t line = 0;
    uint32_t queries = 0;  // In tick `queried`.
    uint64_t queried = 0;
    Seconds ends = kLongAgo;
    Seconds delay = 0;
    // By a hash of the concept, which the pack need not name.
    absl::flat_hash_map<uint64_t, Seconds> forbidden;
  };

  void Forbid(Speaker& speaker, uint64_t topic, Seconds until);

  const Clock& clock_;
  const Roster& roster_;
  std::vector<Speaker> by_row_;
  uint32_t lines_issued_ = 0;
  size_t forbidden_count_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_SPEAKERS_H_
