#include "server/rpc/request_parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message.h"

#include "core/base/text.h"

namespace wits {
namespace {

namespace protobuf = google::protobuf;

// A field's tag is its number, and then one of these in three bits.
enum class WireType : uint8_t {
  kVarint,
  kFixed64,
  kDelimited,
  kGroupStart,
  kGroupEnd,
  kFixed32,
};

// About what a field takes once parsed and decoded, and the least on the wire.
constexpr size_t kBytesPerField = 128;
constexpr size_t kLeastWireBytesPerField = 2;

// The same for each number of a packed list, which may take one byte.
constexpr size_t kBytesPerNumber = 16;

size_t CountNumbers(protobuf::io::CodedInputStream& in,
                    const protobuf::FieldDescriptor& list) {
  if (list.type() == protobuf::FieldDescriptor::TYPE_FLOAT) {
    const int bytes = std::max(in.BytesUntilLimit(), 0);
    return in.Skip(bytes) ? bytes / sizeof(float) : 0;
  }
  size_t count = 0;
  for (uint64_t number = 0; in.ReadVarint64(&number);) ++count;
  return count;
}

bool SkipValue(protobuf::io::CodedInputStream& in, WireType wire) {
  uint64_t number = 0;
  int length = 0;
  switch (wire) {
    case WireType::kVarint:
      return in.ReadVarint64(&number);
    case WireType::kFixed64:
      return in.Skip(sizeof(uint64_t));
    case WireType::kFixed32:
      return in.Skip(sizeof(uint32_t));
    case WireType::kDelimited:
      return in.ReadVarintSizeAsInt(&length) && in.Skip(length);
    case WireType::kGroupStart:
    case WireType::kGroupEnd:
      return true;
  }
  return false;
}

// Counts at every depth. Stops at a fault, which parsing then reports.
size_t ParsedBytes(protobuf::io::CodedInputStream& in,
                   const protobuf::Descriptor& type) {
  size_t bytes = 0;
  int open_groups = 0;  // No message has one, so their fields are all unknown.
  while (const uint32_t tag = in.ReadTag()) {
    bytes += kBytesPerField;
    const auto wire = static_cast<WireType>(tag & 7);
    if (wire == WireType::kGroupStart) ++open_groups;
    if (wire == WireType::kGroupEnd) --open_groups;
    const protobuf::FieldDescriptor* field =
        open_groups > 0 ? nullptr
                        : type.FindFieldByNumber(static_cast<int>(tag >> 3));
    if (field == nullptr ||
        (field->message_type() == nullptr && !field->is_packable()) ||
        wire != WireType::kDelimited) {
      if (!SkipValue(in, wire)) break;
      continue;
    }
    int length = 0;
    if (!in.ReadVarintSizeAsInt(&length)) break;
    if (field->is_packable()) {
      const auto outer = in.PushLimit(length);
      bytes += kBytesPerNumber * CountNumbers(in, *field);
      in.PopLimit(outer);
      continue;
    }
    const auto [outer, depth_left] =
        in.IncrementRecursionDepthAndPushLimit(length);
    if (depth_left >= 0) bytes += ParsedBytes(in, *field->message_type());
    if (!in.DecrementRecursionDepthAndPopLimit(outer)) break;
  }
  return bytes;
}

}  // namespace

absl::Status ParseRequest(std::string_view bytes, const Limits& limits,
                          protobuf::Message& request) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  const size_t most_fields = limits.bytes / kBytesPerField;
  if (bytes.size() / kLeastWireBytesPerField > most_fields) {
    protobuf::io::CodedInputStream in(data, size);
    if (ParsedBytes(in, *request.GetDescriptor()) > limits.bytes) {
      return absl::ResourceExhaustedError(
          Cat("the message would need more than ", limits.bytes >> 20,
              " MB once parsed; send packed ticks, or raise --max-session-mb"));
    }
  }
  if (!request.ParseFromArray(data, size)) {
    return absl::InvalidArgumentError(
        Cat("the message is not a valid ", request.GetTypeName(),
            "; note that every string must be UTF-8"));
  }
  return absl::OkStatus();
}

}  // namespace wits
