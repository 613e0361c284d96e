// The bytes of a recording's records.
#ifndef WITS_SERVER_RECORDING_RECORDS_H_
#define WITS_SERVER_RECORDING_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/recording/recording.h"

namespace wits {

inline constexpr std::string_view kRecordingMagic = "WITSREC\n";
inline constexpr uint32_t kRecordingFormat = 1;

// Before each body: its length, a check of the length, and its hash.
inline constexpr size_t kRecordHeadBytes = 16;
uint32_t CheckOfLength(uint32_t length);

// Each gives a whole record, head and body.
std::string StartRecord(const SessionStart& start, const Limits& limits);
std::string PackRecord(const Pack& pack);
std::string TickRecord(const Tick& tick, const Decisions& decisions);

std::optional<Record> ParseRecord(std::string_view body);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_RECORDS_H_
