#ifndef WITS_CORE_RECORDING_RECORDS_H_
#define WITS_CORE_RECORDING_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "core/pack/pack.h"
#include "core/session/movable_session.h"

namespace wits {

// The records of a recording, and their bytes. docs/replay.md gives the format.

inline constexpr std::string_view kRecordingMagic = "WITSREC\n";
inline constexpr uint32_t kRecordingFormat = 2;

// The ticks from one keyframe to the next, and so the most that a jump to any
// moment has to play.
inline constexpr uint64_t kTicksPerKeyframe = 128;

// A recording is a start and a pack, and then ticks, with a pack at each reload
// and keyframes in between.
struct RecordedStart {
  SessionStart start;
  Limits limits;
  std::string engine;  // The version of Wits that decided. Empty in format 1.
  std::string match;   // Its name, if it has one.
};
struct RecordedPack {
  FileMap files;
  PackOrigin origin;
};
struct RecordedTick {
  Tick tick;
  Decisions decisions;
};
// The session as it stood between two ticks.
struct Keyframe {
  SessionStart state;
  // The match went on from here, and the ticks before need not lead to it. So
  // it is after a resume on a replica with another pack.
  bool jump = false;
};
using Record =
    std::variant<RecordedStart, RecordedPack, RecordedTick, Keyframe>;

// The first byte of a record's body.
enum class RecordKind : uint8_t { kStart = 1, kPack, kTick, kKeyframe };

// A body starts with a label: its kind, and the session's time after it.
inline constexpr size_t kLabelBytes = 9;

std::string BodyOf(const RecordedStart& start);
std::string BodyOf(const RecordedPack& pack, Seconds time);
std::string BodyOf(const Tick& tick, const Decisions& decisions);
std::string BodyOf(const Keyframe& keyframe, Seconds time);

// Nothing if the bytes are no record's.
std::optional<Record> ParseRecord(std::string_view body);

// Before each body: its length, a check, and its hash. The check covers the
// length and the label, so a file can be indexed without reading its bodies.
inline constexpr size_t kRecordHeadBytes = 16;
std::string HeadOf(std::string_view body);
uint32_t CheckOf(uint32_t length, std::string_view label);

}  // namespace wits

#endif  // WITS_CORE_RECORDING_RECORDS_H_
