#include "server/recording/records.h"

#include <utility>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "proto/codec.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

// The first byte of a body.
enum Kind : uint8_t { kStart = 1, kPack = 2, kTick = 3 };

std::string Seal(ArchiveWriter writer) {
  const std::string body = std::move(writer).Finish();
  const auto length = static_cast<uint32_t>(body.size());
  ArchiveWriter head;
  head.Put<uint32_t>(length);
  head.Put<uint32_t>(CheckOfLength(length));
  head.Put<uint64_t>(Hash(body));
  return std::move(head).Finish() + body;
}

template <typename Message, typename T>
void PutMessage(const T& value, ArchiveWriter& out) {
  Message message;
  Encode(value, message);
  out.PutText(message.SerializeAsString());
}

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
  if (!in.at_end()) record.start.language = in.GetText();
  // A tick is recorded only once it is decided, whatever work that took.
  record.limits.work = SIZE_MAX;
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

uint32_t CheckOfLength(uint32_t length) {
  return static_cast<uint32_t>(Mix(length));
}

std::string StartRecord(const SessionStart& start, const Limits& limits) {
  ArchiveWriter out;
  out.Put<uint8_t>(kStart);
  out.Put<uint64_t>(start.seed);
  out.PutCount(start.names.size());
  for (const std::string& name : start.names) out.PutText(name);
  out.PutText(start.checkpoint);
  for (const size_t limit :
       {limits.entities, limits.keys, limits.bytes, limits.notices}) {
    out.Put<uint64_t>(limit);
  }
  if (!start.language.empty()) out.PutText(start.language);
  return Seal(std::move(out));
}

std::string PackRecord(const Pack& pack) {
  ArchiveWriter out;
  out.Put<uint8_t>(kPack);
  out.PutText(pack.origin().folder_name);
  out.PutText(pack.origin().lone_script);
  out.PutCount(pack.files().size());
  for (const auto& [path, contents] : pack.files()) {
    out.PutText(path);
    out.PutText(contents);
  }
  return Seal(std::move(out));
}

std::string TickRecord(const Tick& tick, const Decisions& decisions) {
  ArchiveWriter out;
  out.Put<uint8_t>(kTick);
  PutMessage<v1::Tick>(tick, out);
  PutMessage<v1::Decisions>(decisions, out);
  return Seal(std::move(out));
}

std::optional<Record> ParseRecord(std::string_view body) {
  ArchiveReader in(body);
  std::optional<Record> record;
  const auto kind = in.Get<uint8_t>();
  if (kind == kStart) record = GetStart(in);
  if (kind == kPack) record = GetPack(in);
  if (kind == kTick) record = GetTick(in);
  if (!in.ok() || !in.at_end()) return std::nullopt;
  return record;
}

}  // namespace wits
