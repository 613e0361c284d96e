#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_split.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lint/lint.h"
#include "core/pack/pack.h"
#include "core/session/checkpoint.h"
#include "core/session/movable_session.h"
#include "proto/codec.h"
#include "server/built_in_pack.h"
#include "server/import/import.h"
#include "server/recording/format_1.h"
#include "server/rpc/library_logs.h"
#include "server/rpc/request_parser.h"
#include "tests/fuzz/tick_maker.h"
#include "wits/v1/service.pb.h"

namespace wits::test {
namespace {

using SharedPack = std::shared_ptr<const Pack>;

void Require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

const SharedPack& Riot() {
  static const SharedPack pack = LoadPack(BuiltInPackFiles()).pack;
  return pack;
}

// Plays ticks made from `bytes`. A twin is explained at every tick, saved and
// loaded at every fourth, and must decide the same.
bool PlayWithTwin(const SharedPack& pack, std::string_view bytes) {
  TickMaker maker(*pack, bytes);
  MovableSession session = *MovableSession::Open(pack, {1, maker.names()}, {});
  MovableSession twin = *MovableSession::Open(pack, {1, maker.names()}, {});
  bool decided = false;
  for (EntityId turn = 1; turn <= 24 && !maker.spent(); ++turn) {
    const Tick tick = maker.Next();
    Decisions decisions;
    Decisions twins;
    Explanation explanation;
    if (!session.Step(tick, decisions).ok()) break;
    if ((turn + bytes.size()) % 4 == 0) {
      Require(twin.MoveTo(pack).ok(), "what was saved loads");
    }
    Require(twin.Step(tick, twins, turn % 12, &explanation).ok() &&
                twins == decisions,
            "saving, loading and explaining change nothing");
    decided = true;
  }
  return decided;
}

std::string Noise(size_t size) {
  Random random(7);
  std::string bytes;
  // Below 240, so that the ticks are mostly sound.
  while (bytes.size() < size) bytes += static_cast<char>(random.Below(240));
  return bytes;
}

bool PlayPack(const FileMap& files) {
  static const std::string noise = Noise(400);
  const LoadedPack loaded = CheckPack(files);
  Require((loaded.pack == nullptr) ==
              std::ranges::any_of(
                  loaded.diagnostics.all(),
                  [](auto& each) { return each.level == Level::kError; }),
          "a pack is refused if, and only if, an error says why");
  return loaded.pack != nullptr && PlayWithTwin(loaded.pack, noise);
}

bool FuzzPack(std::string_view bytes) {
  return PlayPack({{"pack.yaml", std::string(bytes)}});
}

bool FuzzScript(std::string_view bytes) {
  return PlayPack({{"pack.yaml", "format: 1\nscripts: a.txt"},
                   {"a.txt", std::string(bytes)}});
}

bool FuzzExpression(std::string_view bytes) {
  std::string line(bytes);
  std::ranges::replace(line, '\n', ' ');
  return PlayPack({{"pack.yaml", Cat(R"(format: 1
world: {alarm: bool}
facts: {health: number, weapon: symbol, enemy: entity, seen: entities}
archetypes: {guard: {behaviors: act}}
behaviors:
  act:
    targets: group
    params:
      value:
        is: >-
          )",
                                     line)}});
}

bool FuzzSession(std::string_view bytes) { return PlayWithTwin(Riot(), bytes); }

// The body is sealed anew in the format that it names, as a sender could do.
bool FuzzCheckpoint(std::string_view bytes) {
  static const std::string noise = Noise(120);
  constexpr size_t kHeaderBytes = 24;
  constexpr size_t kFormatAt = 4;
  if (bytes.size() < kHeaderBytes) return false;
  const std::string sealed =
      SealCheckpoint(std::string(bytes.substr(kHeaderBytes)),
                     static_cast<uint8_t>(bytes[kFormatAt]));
  TickMaker maker(*Riot(), noise);
  auto session = MovableSession::Open(Riot(), {0, maker.names(), sealed}, {});
  Decisions decisions;
  for (Seconds time = 100; session.ok() && !maker.spent(); time += 3) {
    Tick tick = maker.Next();
    tick.time = time;
    if (!session->Step(tick, decisions).ok()) return true;
  }
  Require(!session.ok() || session->MoveTo(Riot()).ok(),
          "what was saved loads");
  return session.ok();
}

// A stream's messages as they come off the wire, with "||" between them. The
// server reuses its buffers; a twin that has fresh ones must decide the same.
bool FuzzRequests(std::string_view bytes) {
  // So low that all but the shortest messages are measured before parsing.
  constexpr Limits kWireLimits{.bytes = 16'384};
  std::optional<MovableSession> session;
  std::optional<MovableSession> twin;
  v1::PlayRequest request;
  Tick tick;
  Decisions decisions;
  bool decided = false;
  for (const absl::string_view part : absl::StrSplit(ToAbsl(bytes), "||")) {
    const std::string message(part);
    if (!ParseRequest(message, kWireLimits, request).ok()) break;
    v1::PlayRequest fresh_request;
    Require(fresh_request.ParseFromString(message), "what we read is protobuf");
    if (!session) {
      Hello hello;
      Decode(request.hello(), hello);
      auto opened = MovableSession::Open(Riot(), {hello.seed, hello.names}, {});
      if (!opened.ok()) break;
      session = *std::move(opened);
      twin = *MovableSession::Open(Riot(), {hello.seed, hello.names}, {});
      continue;
    }
    Tick fresh_tick;
    Decisions twins;
    Decode(request.tick(), tick);
    Decode(fresh_request.tick(), fresh_tick);
    if (!session->Step(tick, decisions).ok()) break;
    Require(twin->Step(fresh_tick, twins).ok() && twins == decisions,
            "a message leaves nothing behind in the buffers");
    v1::Decisions reply;
    Encode(decisions, reply);
    Require(reply.ParseFromString(reply.SerializeAsString()),
            "a client can read the reply");
    decided = true;
  }
  return decided;
}

// One record's body. A tick in it is played, which also tries the wire's codec.
bool FuzzRecording(std::string_view bytes) {
  std::optional<Record> record = ParseRecord(bytes);
  if (!record) record = ParseRecordOfFormat1(bytes);
  if (!record) return false;
  if (const auto* pack = std::get_if<RecordedPack>(&*record)) {
    LoadPack(pack->files, pack->origin);
  } else if (const auto* tick = std::get_if<RecordedTick>(&*record)) {
    Decisions decisions;
    Session(Riot(), 1).Step(tick->tick, decisions).IgnoreError();
  }
  return true;
}

bool FuzzImport(std::string_view bytes) {
  Diagnostics diagnostics;
  const bool imported =
      ImportCurvature("project.xml", bytes, diagnostics).has_value();
  Require(imported || diagnostics.errors() > 0, "a refusal says why");
  return imported;
}

}  // namespace

std::span<const FuzzTarget> FuzzTargets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"checkpoint", FuzzCheckpoint},
      {"expression", FuzzExpression},
      {"import", FuzzImport},
      {"pack", FuzzPack},
      {"recording", FuzzRecording},
      {"requests", FuzzRequests},
      {"script", FuzzScript},
      {"session", FuzzSession},
  });
  return kTargets;
}

}  // namespace wits::test

// libFuzzer's entry. WITS_FUZZ_TARGET names the target.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using wits::test::FuzzTarget;
  static const auto run = [] {
    wits::AdoptLibraryLogs();  // Protobuf would complain of most inputs.
    const char* const name = std::getenv("WITS_FUZZ_TARGET");
    const auto targets = wits::test::FuzzTargets();
    const auto found = std::ranges::find(targets, name == nullptr ? "" : name,
                                         &FuzzTarget::name);
    wits::test::Require(found != targets.end(),
                        "WITS_FUZZ_TARGET names a target");
    return found->run;
  }();
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}
