#ifndef WITS_CORE_SPEECH_SPEAKERS_H_
#define WITS_CORE_SPEECH_SPEAKERS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/random.h"
#include "core/facts/fact_table.h"
#include "core/rules/spec.h"

namespace wits {

// Who is speaking which line, and what each may not say yet.
class Speakers {
 public:
  // The arguments must outlive this object.
  Speakers(const Clock& clock, const FactTable& facts, const SpeechSpec& speech)
      : clock_(clock),
        facts_(facts),
        roster_(facts.roster()),
        speech_(speech) {}

  // Makes room for new entities, and forgets the removed.
  void Update();

  uint32_t lines_issued() const { return lines_issued_; }
  void set_lines_issued(uint32_t number) { lines_issued_ = number; }
  // The number of its latest line; zero if it has had none.
  uint32_t line(Row row) const { return by_row_[row].line; }
  bool IsSpeaking(Row row) const { return !clock_.Reached(by_row_[row].ends); }
  // When its latest line ends, unless that is reported sooner.
  Seconds ends(Row row) const { return by_row_[row].ends; }
  // The same for the pause after it.
  Seconds free_at(Row row) const { return ends(row) + by_row_[row].delay; }
  bool IsBusy(Row row) const { return !clock_.Reached(free_at(row)); }

  float priority(Row row) const {
    return by_row_[row].priority;
  }  // Of that line.

  // What decides how long a line keeps its speaker busy, and to whom.
  struct Utterance {
    EntryType type = EntryType::kPrint;
    std::string_view text;
    std::optional<Seconds> seconds;
    Seconds predelay = 0;
    Seconds delay = 0;
    float priority = 0;
  };
  // Returns the line's number.
  uint32_t StartLine(Row row, const Utterance& utterance);
  void EndLine(Row row) { by_row_[row].ends = clock_.now; }

  // These return the rows whose lines they have changed, until the next call.
  // The game reports its lines, so from now on they wait for that.
  std::span<const Row> ExpectReports();
  // Ends the lines, and the pauses, of those who have died. Call once a tick.
  std::span<const Row> SilenceTheDead();

  // `subject` is a hash that stands for a concept or a rule.
  void Forbid(Row row, uint64_t subject, Seconds until);
  bool HasForbidden(Row row) const { return !by_row_[row].forbidden.empty(); }
  // kLongAgo if it never was.
  Seconds ForbiddenUntil(Row row, uint64_t subject) const;

  // The draws for its next query in this tick.
  Random NextDraws(Row row);

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  struct Speaker {
    uint32_t line = 0;
    uint32_t queries = 0;  // In tick `queried`.
    uint64_t queried = 0;
    Seconds begins = kLongAgo;  // After the line's `predelay`.
    Seconds ends = kLongAgo;
    Seconds delay = 0;
    float priority = 0;
    bool has_length = false;  // The pack states it.
    bool was_alive = false;   // When it was last looked at.
    bool listed = false;      // In `busy_`.
    absl::flat_hash_map<uint64_t, Seconds> forbidden;
  };

  void List(Row row);

  const Clock& clock_;
  const FactTable& facts_;
  const Roster& roster_;
  const SpeechSpec& speech_;
  std::vector<Speaker> by_row_;
  std::vector<Row> busy_;  // And some that no longer are.
  std::vector<Row> changed_;
  bool expects_reports_ = false;
  uint32_t lines_issued_ = 0;
  size_t forbidden_count_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_SPEAKERS_H_
