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
#include <vector>

#include "wits/embedded.h"
#include "wits/export.h"
#include "wits/messages.h"

namespace wits {

// Handles stand for names, and are valid for the life of the client that made
// them. Using one that was never assigned, or that stands for another name in
// this client, closes the client with an error.
struct Fact {
  std::uint32_t index = UINT32_MAX;
  std::uint32_t name_hash = 0;
};
struct Symbol {
  std::uint32_t index = UINT32_MAX;
  std::uint32_t name_hash = 0;
};

// Certificates and keys are PEM text, not paths. Any field turns TLS on.
struct TlsOptions {
  bool enabled = false;

  // Who may have signed the server's certificate. Empty trusts the system's.
  std::string ca;

  // The game's own, for a server that has --tls-client-ca.
  std::string certificate;
  std::string key;

  // The name in the server's certificate, if that is not the address's host.
  std::string server_name;
};

// Where the match is decided. When a replica is lost, the match goes on with
// another, and no tick is lost or answered twice.
struct RemoteOptions {
  // HOST:PORT, or several with commas between, which are tried in turn. A host
  // may be a DNS name that lists many replicas.
  std::string address = "127.0.0.1:50051";

  // How long to wait for a server at first, and after losing one. Ticks queue
  // meanwhile. By default a match that has begun waits for ever.
  std::chrono::milliseconds connect_timeout{5000};
  std::chrono::milliseconds reconnect_timeout =
      std::chrono::milliseconds::max();

  // A replica is left when it ignores a ping for this long.
  std::chrono::milliseconds ping_timeout{2000};

  // And when it owes an answer and sends nothing for this long, which is how a
  // stall shows behind a proxy that answers pings itself.
  std::chrono::milliseconds answer_timeout{15'000};

  // Ticks are kept until a checkpoint covers them. Past this size the SDK asks
  // for one, without waiting for the server's next.
  std::size_t max_replay_bytes = std::size_t{32} << 20;

  std::string token;  // For a server that has --token-file.
  TlsOptions tls;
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

  // Past those bounds, joins ticks into one instead of refusing them, within
  // twice max_pending_bytes. Decisions then depend on the network's timing.
  bool merge_ticks = false;

  // Refuses a pack with another `name`, or a lower `version`. Versions compare
  // number by number, so 1.10 is above 1.9. Empty takes any.
  std::string pack_name;
  std::string least_pack_version;

  // Of lines, such as "pt-BR", which falls back to "pt" and then to the
  // original. It changes no decision, and is not part of a checkpoint.
  std::string language;

  // What the server's log, the studio and recordings call the match, on every
  // replica: up to 100 bytes of UTF-8, with no control character. If it is
  // empty, a server makes one up; see ConnectionInfo::match.
  std::string name;

  // A file to record the match in, for `wits replay`, `explain` and the studio.
  // The path is UTF-8. It replaces an older recording, but no other file. If it
  // cannot be made, or the server does not share its pack, the client closes
  // before any tick is answered. A later failure is a notice, and the match
  // goes on. The file is complete once the client is destroyed.
  std::string record;

  // The recording stops, with a notice, before it would pass this size.
  std::uint64_t max_record_bytes = std::uint64_t{1} << 30;
};

enum class ConnectionState : std::uint8_t {
  kConnecting,
  kConnected,
  kClosed,        // For good; see Client::error().
  kReconnecting,  // A server was lost. Ticks queue until another takes over.
};

// What has happened to a remote match.
struct ConnectionInfo {
  std::string address;       // The one in use, or last used.
  std::string last_failure;  // Why a server was last left, or not reached.

  // Times that the match went on with a new stream.
  std::uint32_t resumes = 0;

  // Those of them onto another pack revision or engine version. The match was
  // then loaded by name, and the next Decisions has a notice that says so.
  std::uint32_t inexact_resumes = 0;

  // MatchOptions::name, embedded too, or else the one that the server made up.
  std::string match;
};

// Why an entity did what it did in one tick. See Client::Explain.
struct Explained {
  EntityId id = 0;  // These two are as they were asked.
  std::string why_not;

  std::string text;  // As `wits explain` prints it,
  std::string json;  // and as it does with --json.

  // In place of both: why there is no answer, such as a misspelt `why_not`.
  std::string error;
};

enum class SubmitResult : std::uint8_t {
  kQueued,
  // Nothing was taken or lost: what was set goes with the next Submit. Poll to
  // make room. Adding to it until it alone passes max_pending_bytes closes the
  // client.
  kFull,
  kClosed,  // What was set is discarded.
  // Only with merge_ticks. It joined the tick before, and gets no Decisions of
  // its own: newer facts won, and all events, reports and removals were kept.
  kMerged,
};

// One match. Describe what changed, Submit it as a tick, and Poll for the one
// Decisions that answers each tick. Only the Wait functions wait for the
// network. For one thread at a time; clients are independent of each other.
// In the child of a fork, the parent's clients are closed and safe to destroy.
class WITS_EXPORT Client {
 public:
  // Returns at once, and connects in the background.
  static Client Connect(const RemoteOptions& remote, MatchOptions match = {});

  // Decides in this process, as EmbeddedOptions::threads says. The decisions
  // and checkpoints are those that a server with the same pack would give.
  static Client Embed(const EmbeddedOptions& embedded, MatchOptions match = {});

  // A client that was moved from may only be assigned to or destroyed.
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;

  // Ends the match, drops what is pending, and finishes the recording.
  ~Client();

  // Each costs a hash lookup, so keep the handle. A name need not be in the
  // pack; the same name always gives the same handle, so the client keeps it.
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
  void SetPosition(EntityId id, Fact fact, const Position& value);

  // Slower, but takes anything: a list of entities, which keeps its order,
  // text, or {} to clear.
  void SetValue(EntityId id, Fact fact, Value value);
  void SetWorld(Fact fact, Value value);

  void AddEvent(Event event);
  void AddReport(const Report& report);
  void AddContext(Context context);
  void RequestSpawn(SpawnRequest request);

  // Asks why `id` does what it does in this tick and, unless `why_not` is
  // empty, why that option or rule does not win. The answer comes with the
  // tick's decisions; see explanations(). An overlay asks in every frame. It
  // changes no decision, but `why_not` runs the tick many times over, which
  // delays them. Of more than 16 questions in one tick, the last 16 count.
  void Explain(EntityId id, std::string_view why_not = {});

  // Hands over all of the above as the tick at `game_time`, in seconds.
  [[nodiscard]] SubmitResult Submit(double game_time);

  // Replaces `decisions` with the answer to the oldest pending tick, if it has
  // arrived. Answers that arrived before the client closed are still returned.
  [[nodiscard]] bool Poll(Decisions& decisions);

  // Poll for tools: false after `timeout`, or as soon as the client is closed
  // and has no more answers.
  [[nodiscard]] bool Wait(Decisions& decisions,
                          std::chrono::nanoseconds timeout);

  // Of the tick that Poll or Wait last answered: one for each different
  // question, in the order asked. Good until either next returns true.
  const std::vector<Explained>& explanations() const;

  // Moves an embedded match to `pack`, after the ticks submitted so far, and
  // waits until those are decided. Everything is found by name, as at a
  // server's reload. Returns nothing, or else why the match is left as it was.
  // A remote client always refuses, since its server reloads its own pack.
  [[nodiscard]] std::string Reload(const EmbeddedPack& pack);

  // Asks for the state of the match after the ticks submitted so far: a save
  // file, for MatchOptions::checkpoint. A new request supersedes an earlier
  // one, so what is returned always answers the latest.
  void RequestCheckpoint();
  [[nodiscard]] bool PollCheckpoint(std::string& checkpoint);
  [[nodiscard]] bool WaitForCheckpoint(std::string& checkpoint,
                                       std::chrono::nanoseconds timeout);

  std::size_t pending_ticks() const;
  ConnectionState state() const;
  ConnectionInfo connection() const;

  // How stale the NPCs' orders are: the real time since the game submitted the
  // tick that Poll last answered, or else since the client was made.
  std::chrono::nanoseconds decision_age() const;

  // The real time from the Submit of that tick until its answer was there to be
  // polled. Zero before the first.
  std::chrono::nanoseconds round_trip() const;

  // Why the client closed; empty until then.
  std::string error() const;

 private:
  friend struct sdk::ClientFactory;
  struct State;

  explicit Client(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace wits

#endif  // WITS_CLIENT_H_
