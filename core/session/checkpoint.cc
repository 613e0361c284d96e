#include "core/session/checkpoint.h"

#include <array>
#include <cstdint>
#include <utility>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/words.h"

namespace wits {
namespace {

constexpr std::string_view kMagic = "WITS";
constexpr size_t kHeaderBytes = 24;

// After format 1 it takes four words at a time, which a CPU can overlap.
uint64_t ChecksumOf(std::string_view body, uint32_t format) {
  if (format == 1) return Hash(body);
  std::array<uint64_t, 4> hashes{};
  for (; body.size() >= sizeof hashes; body.remove_prefix(sizeof hashes)) {
#pragma GCC unroll 4
    for (size_t i = 0; i < hashes.size(); ++i) {
      hashes[i] = Mix(hashes[i] ^ WordAt(&body[8 * i]));
    }
  }
  return Mix(hashes[0], hashes[1], hashes[2], hashes[3], Hash(body));
}

}  // namespace

std::string SealCheckpoint(std::string body, uint32_t format) {
  ArchiveWriter header;
  header.Put<uint32_t, uint64_t, uint64_t>(format, body.size(),
                                           ChecksumOf(body, format));
  body.insert(0, Cat(kMagic, std::move(header).Finish()));
  return body;
}

absl::StatusOr<OpenedCheckpoint> OpenCheckpoint(std::string_view checkpoint) {
  if (!checkpoint.starts_with(kMagic)) {
    return absl::InvalidArgumentError("this is not a Wits checkpoint");
  }
  ArchiveReader header(checkpoint.substr(kMagic.size()));
  const auto format = header.Get<uint32_t>();
  const auto length = header.Get<uint64_t>();
  const auto hash = header.Get<uint64_t>();
  if (header.ok() && (format == 0 || format > kCheckpointFormat)) {
    return absl::InvalidArgumentError(Cat(
        "the checkpoint has format ", format,
        ", and this version of Wits reads formats 1 to ", kCheckpointFormat));
  }
  if (!header.ok() || checkpoint.size() - kHeaderBytes < length) {
    return absl::InvalidArgumentError("the checkpoint is cut short");
  }
  const std::string_view body = checkpoint.substr(kHeaderBytes);
  if (body.size() != length || ChecksumOf(body, format) != hash) {
    return absl::InvalidArgumentError(
        "the checkpoint is damaged: its checksum is wrong");
  }
  return OpenedCheckpoint{format, body};
}

}  // namespace wits
