#ifndef WITS_SERVER_RECORDING_RECORDING_FILE_H_
#define WITS_SERVER_RECORDING_RECORDING_FILE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

#include "server/recording/history.h"
#include "server/recording/record_reader.h"

namespace wits {

// A recording of any format, which may still be being written. None of it is
// trusted, and its errors do not name the file.
class RecordingFile : public History {
 public:
  // With `bookmarks`, it keeps some of its own in a temporary file wherever the
  // recording has too few keyframes, so that a second jump there is quick.
  // Unavailable if the file ends before its pack does.
  static absl::StatusOr<std::shared_ptr<RecordingFile>> Open(
      const std::string& path, bool bookmarks = false);

  const RecordedStart& start() const { return start_; }
  // Whether it ended in the middle of a record, at the last call of Range.
  bool cut() const;
  // Whether another file has taken its name, as when a game is run again, or
  // has been copied over it.
  bool replaced() const;

  absl::StatusOr<TickRange> Range() override;
  absl::StatusOr<uint64_t> TickAt(Seconds time) override;
  absl::StatusOr<Bookmark> BookmarkBefore(uint64_t tick) override;
  absl::StatusOr<Entry> Read(uint64_t& position) override;
  void Reached(uint64_t ticks, uint64_t position,
               const MovableSession& session) override;
  Limits limits() const override { return start_.limits; }

 private:
  // A place in the file, between two records.
  struct Mark {
    uint64_t ticks = 0;
    uint64_t position = 0;
    uint64_t pack = 0;      // Where the pack in force is.
    uint64_t keyframe = 0;  // Where its keyframe is. Zero for none.
    bool own = false;       // Whether that is in `own_keyframes_`.
    Seconds time = 0;       // Of the tick before.
    uint64_t hash = 0;      // Of the record before.
  };

  RecordingFile(RecordReader reader, RecordedStart start, uint64_t first_pack,
                uint64_t after_it);

  // These need `mutex_`.
  // Moves `mark` past the next record. False if no whole one follows.
  absl::StatusOr<bool> Pass(Mark& mark) const;
  void Keep(const Mark& mark);
  // The last with no more ticks before it than that.
  const Mark& MarkAt(uint64_t ticks) const;

  absl::StatusOr<std::shared_ptr<const Pack>> PackAt(uint64_t position);

  const RecordReader reader_;
  const RecordedStart start_;
  std::optional<RecordReader> own_keyframes_;

  mutable std::mutex mutex_;
  std::vector<Mark> marks_;  // In order. The first is the start.
  uint64_t spacing_ = 1;     // The least ticks between two.
  Mark end_;                 // How far the file has been indexed.
  uint64_t size_ = 0;        // The file's, at that time.
  Seconds first_time_ = 0;
  uint64_t last_record_ = 0;  // Where the last that was indexed is, if any is.

  std::mutex packs_mutex_;
  std::map<uint64_t, std::shared_ptr<const Pack>> packs_;  // By position.
};

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_RECORDING_FILE_H_
