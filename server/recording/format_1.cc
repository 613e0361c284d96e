#include "server/recording/format_1.h"

#include "core/base/archive.h"
#include "proto/codec.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

template <typename Message, typename T>
void GetMessage(ArchiveReader& in, T& value) {
  const std::string_view bytes = in.GetText();
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    in.Fail();
  }
  Decode(message, value);
}

RecordedStart GetStart(ArchiveReader& in) {
  RecordedStart record;
  record.start.seed = in.Get<uint64_t>();
  for (size_t left = in.GetCount(); left > 0 && in.ok(); --left) {
    record.start.names.emplace_back(in.GetText());
  }
  record.start.checkpoint = in.GetText();
  record.limits = {.entities = in.Get<uint64_t>(),
                   .keys = in.Get<uint64_t>(),
                   .bytes = in.Get<uint64_t>(),
                   .notices = in.Get<uint64_t>()};
  return record;
}

RecordedPack GetPack(ArchiveReader& in) {
  RecordedPack record;
  record.origin.folder_name = in.GetText();
  record.origin.lone_script = in.GetText();
  for (size_t left = in.GetCount(); left > 0 && in.ok(); --left) {
    const std::string_view path = in.GetText();
    record.files.emplace(path, in.GetText());
  }
  return record;
}

RecordedTick GetTick(ArchiveReader& in) {
  RecordedTick record;
  GetMessage<v1::Tick>(in, record.tick);
  GetMessage<v1::Decisions>(in, record.decisions);
  return record;
}

}  // namespace

std::optional<Record> ParseRecordOfFormat1(std::string_view body) {
  ArchiveReader in(body);
  std::optional<Record> record;
  const auto kind = static_cast<RecordKind>(in.Get<uint8_t>());
  if (kind == RecordKind::kStart) record = GetStart(in);
  if (kind == RecordKind::kPack) record = GetPack(in);
  if (kind == RecordKind::kTick) record = GetTick(in);
  if (!in.ok() || !in.at_end()) return std::nullopt;
  return record;
}

}  // namespace wits
