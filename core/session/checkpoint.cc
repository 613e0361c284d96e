#include "core/session/checkpoint.h"

#include <cstdint>
#include <utility>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {
namespace {

constexpr std::string_view kMagic = "WITS";
constexpr uint32_t kFormat = 2;
constexpr size_t kHeaderBytes = 24;

}  // namespace

std::string SealCheckpoint(std::string body) {
  ArchiveWriter header;
  header.Put<uint32_t>(kFormat);
  header.Put<uint64_t>(body.size());
  header.Put<uint64_t>(Hash(body));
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
  if (header.ok() && (format == 0 || format > kFormat)) {
    return absl::InvalidArgumentError(
        Cat("the checkpoint has format ", format,
            ", and this version of Wits reads formats 1 to ", kFormat));
  }
  if (!header.ok() || checkpoint.size() - kHeaderBytes < length) {
    return absl::InvalidArgumentError("the checkpoint is cut short");
  }
  const std::string_view body = checkpoint.substr(kHeaderBytes);
  if (body.size() != length || Hash(body) != hash) {
    return absl::InvalidArgumentError(
        "the checkpoint is damaged: its checksum is wrong");
  }
  return OpenedCheckpoint{format, body};
}

}  // namespace wits
