// The one translation between the wits.v1 messages and the engine's types.
//
// Every function replaces its second argument and keeps the memory that it
// holds, so reuse both sides from tick to tick. None can fail: what no fact can
// hold becomes Malformed, an unknown report status becomes Outcome::kNone, and
// the engine answers each with a notice. Decoding gives what a game says the
// form of normal_form.h. Encoding reads text that is not UTF-8 as Latin-1, as a
// peer would refuse the whole message.
#ifndef WITS_PROTO_CODEC_H_
#define WITS_PROTO_CODEC_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/facts/tick.h"
#include "wits/messages.h"

namespace google::protobuf {
class Struct;
}  // namespace google::protobuf

namespace wits {

// Defined in "wits/v1/service.pb.h".
namespace v1 {
class Decisions;
class Hello;
class MatchResponse;
class Tick;
}  // namespace v1

// How a stream opens.
struct Hello {
  uint64_t seed = 0;
  std::vector<std::string> names;
  std::string checkpoint;  // Empty for a new session.
  std::string pack;
  std::string version;
  bool resumable = false;
  std::string language;
  std::string match;
  bool wants_pack = false;
  std::string held_revision;
  bool takes_parts = false;
};

// A server sends this header once it has a hello, before it acts on it. So a
// client can tell a replica that its match brought down from one never reached.
inline constexpr const char* kEngineHeader = "wits-engine";

void Encode(const Hello& hello, v1::Hello& message);
void Decode(const v1::Hello& message, Hello& hello);

void Encode(const Tick& tick, v1::Tick& message);
void Decode(const v1::Tick& message, Tick& tick);

void Encode(const Decisions& decisions, v1::Decisions& message);
void Decode(const v1::Decisions& message, Decisions& decisions);

void Encode(float score, std::span<const std::string_view> rules,
            v1::MatchResponse& message);

void Decode(const google::protobuf::Struct& message,
            std::vector<NamedValue>& values);

}  // namespace wits

#endif  // WITS_PROTO_CODEC_H_
