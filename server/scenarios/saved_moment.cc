#include "server/scenarios/saved_moment.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "absl/strings/escaping.h"

#include "core/base/archive.h"
#include "core/base/text.h"
#include "core/recording/records.h"

namespace wits {
namespace {

// Takes a record, which must be a T, off the front of `bytes`.
template <typename T>
std::optional<T> Take(std::string_view& bytes) {
  if (bytes.size() < kRecordHeadBytes) return std::nullopt;
  const auto length = ArchiveReader(bytes).Get<uint32_t>();
  const std::string_view body = bytes.substr(kRecordHeadBytes, length);
  if (!bytes.starts_with(HeadOf(body))) return std::nullopt;
  bytes.remove_prefix(kRecordHeadBytes + body.size());
  std::optional<Record> record = ParseRecord(body);
  if (!record || !std::holds_alternative<T>(*record)) return std::nullopt;
  return std::get<T>(*std::move(record));
}

}  // namespace

std::string EncodeMoment(const SavedMoment& moment) {
  const std::string keyframe =
      BodyOf(Keyframe{.state = {.checkpoint = moment.checkpoint}}, 0);
  const std::string tick = BodyOf(moment.tick, Decisions());
  return absl::Base64Escape(
      Cat(HeadOf(keyframe), keyframe, HeadOf(tick), tick));
}

absl::StatusOr<SavedMoment> DecodeMoment(std::string_view text) {
  std::string decoded;
  if (absl::Base64Unescape(ToAbsl(text), &decoded)) {
    std::string_view bytes = decoded;
    std::optional<Keyframe> keyframe = Take<Keyframe>(bytes);
    std::optional<RecordedTick> tick = Take<RecordedTick>(bytes);
    if (keyframe && tick && bytes.empty()) {
      return SavedMoment{std::move(keyframe->state.checkpoint),
                         std::move(tick->tick)};
    }
  }
  return absl::InvalidArgumentError(
      "it is cut or changed; save the scenario from the studio again");
}

}  // namespace wits
