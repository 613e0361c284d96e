// What a game links to talk to Wits. Needs only the standard library, and
// compiles without exceptions or RTTI.
//
//   wits::Client client = wits::Client::Connect({.address = "10.0.0.5:50051"});
//   const wits::Fact health = client.FactNamed("health");
//   client.AddEntity(7, "soldier");
//   while (playing) {
//     client.SetNumber(7, health, 40);
//     if (client.Submit(game_time) == wits::SubmitResult::kClosed) break;
//     while (client.Poll(decisions)) Obey(decisions);
//   }
#ifndef WITS_CLIENT_H_
#define WITS_CLIENT_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "wits/embedded.h"
#include "wits/export.h"
#include "wits/messages.h"

namespace wits {

// Handles stand for names, and are valid for the life of the client that made
// them. Using one that was never assigned closes the client with an error.
struct Fact {
  std::uint32_t index = UINT32_MAX;
};
struct Symbol {
  std::uint32_t index = UINT32_MAX;
};

// Where the match is decided.
struct RemoteOptions {
  std::string address = "127.0.0.1:50051";  // HOST:PORT

  // How long to wait for a server to come up. Ticks queue meanwhile.
  std::chrono::milliseconds connect_timeout{5000};
};

struct MatchOptions {
  std::uint64_t seed = 0;

  // Goes on from this checkpoint, and with its seed. Empty starts a new match.
  std::string checkpoint;

  // A tick is pending from Submit until Poll returns its decisions. The default
  // is about four seconds at 60 Hz.
  std::size_t max_pending_ticks = 256;

  // Bounds the pending ticks, at 16 bytes a fact. One tick alone may be larger.
  std::size_t max_pending_bytes = std::size_t{64} << 20;
};

enum class ConnectionState : std::uint8_t {
  kConnecting,
  kConnected,
  kClosed,  // For good; see Client::error().
};

enum class SubmitResult : std::uint8_t {
  kQueued,
  // Nothing was taken or lost: what was set goes with the next Submit. Poll to
  // make room. Adding to it until it alone passes max_pending_bytes closes the
  // client.
  kFull,
  kClosed,  // What was set is discarded.
};

namespace sdk {
class Backend;
}  // namespace sdk

// One match. Describe what changed, Submit it as a tick, and Poll for the one
// Decisions that answers each tick. Only the Wait functions wait for the
// network. For one thread at a time; clients are independent of each other.
class WITS_EXPORT Client {
 public:
  // Returns at once, and connects in the background.
  static Client Connect(const RemoteOptions& remote, MatchOptions match = {});

  // Decides in this process, on a thread of the client's own. The decisions and
  // checkpoints are those that a server with the same pack would give.
  static Client Embed(const EmbeddedOptions& embedded, MatchOptions match = {});

  // Plays through `backend`, an interface internal to the SDK.
  Client(std::unique_ptr<sdk::Backend> backend, MatchOptions match);

  // A client that was moved from may only be assigned to or destroyed.
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;

  // Ends the match, and drops what is pending.
  ~Client();

  // Each costs a hash lookup, so keep the handle. A name need not be in the
  // pack; the same name always gives the same handle.
  Fact FactNamed(std::string_view name);
  Symbol SymbolNamed(std::string_view name);

  // Introduces an entity, or changes its archetype. An empty archetype leaves
  // it as it is.
  void AddEntity(EntityId id, std::string_view archetype);

  // An empty name leaves the group.
  void SetGroup(EntityId id, std::string_view group);

  // Also drops all that was said about `id` since the last tick: facts, events,
  // reports, contexts and spawn requests. Later calls describe a new entity.
  void Remove(EntityId id);

  // A fact keeps its value until it is set again; within a tick the last value
  // wins. One that does not fit the pack comes back as a notice.
  void SetNumber(EntityId id, Fact fact, float value);
  void SetBool(EntityId id, Fact fact, bool value);
  void SetSymbol(EntityId id, Fact fact, Symbol value);
  void SetEntity(EntityId id, Fact fact, EntityId value);

  // Slower, but takes anything: a list of entities, text, or {} to clear.
  void SetValue(EntityId id, Fact fact, Value value);
  void SetWorld(Fact fact, Value value);

  void AddEvent(Event event);
  void AddReport(const Report& report);
  void AddContext(Context context);
  void RequestSpawn(SpawnRequest request);

  // Hands over all of the above as the tick at `game_time`, in seconds.
  [[nodiscard]] SubmitResult Submit(double game_time);

  // Replaces `decisions` with the answer to the oldest pending tick, if it has
  // arrived. Answers that arrived before the client closed are still returned.
  [[nodiscard]] bool Poll(Decisions& decisions);

  // Poll for tools: false after `timeout`, or as soon as the client is closed
  // and has no more answers.
  [[nodiscard]] bool Wait(Decisions& decisions,
                          std::chrono::nanoseconds timeout);

  // Asks for the state of the match after the ticks submitted so far: a save
  // file, for MatchOptions::checkpoint. A new request supersedes an earlier
  // one, so what is returned always answers the latest.
  void RequestCheckpoint();
  [[nodiscard]] bool PollCheckpoint(std::string& checkpoint);
  [[nodiscard]] bool WaitForCheckpoint(std::string& checkpoint,
                                       std::chrono::nanoseconds timeout);

  std::size_t pending_ticks() const;
  ConnectionState state() const;

  // Why the client closed; empty until then.
  std::string error() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wits

#endif  // WITS_CLIENT_H_
