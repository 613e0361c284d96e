#ifndef WITS_SERVER_RECORDING_FORMAT_1_H_
#define WITS_SERVER_RECORDING_FORMAT_1_H_

#include <optional>
#include <string_view>

#include "core/recording/records.h"

namespace wits {

// As ParseRecord, for the bodies of format 1. They have no time in their label,
// and hold ticks as protobuf.
std::optional<Record> ParseRecordOfFormat1(std::string_view body);

}  // namespace wits

#endif  // WITS_SERVER_RECORDING_FORMAT_1_H_
