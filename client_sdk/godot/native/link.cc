#include "client_sdk/godot/native/link.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "client_sdk/godot/native/answers.h"
#include "client_sdk/godot/native/compiled_pack.h"
#include "client_sdk/godot/native/native_class.h"
#include "core/base/text.h"

namespace wits::godot {
namespace {

#ifdef WITS_REMOTE
constexpr bool kHasRemote = true;
#else
constexpr bool kHasRemote = false;
#endif

using std::chrono::milliseconds;

milliseconds Timeout(double seconds) {
  constexpr double kMostSeconds = 24 * 60 * 60;
  if (!(seconds > 0)) return {};
  return std::chrono::ceil<milliseconds>(
      std::chrono::duration<double>(std::min(seconds, kMostSeconds)));
}

double Seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

std::string Text(const Variant& options, const char* key) {
  return options.At(key).ToText().value_or("");
}

EmbeddedPack PackIn(const Variant& object) {
  const auto compiled = NativeClass<CompiledPack>::Of(object);
  return compiled != nullptr ? compiled->pack() : EmbeddedPack();
}

MatchOptions MatchIn(const Variant& options) {
  return {
      .seed = static_cast<uint64_t>(options.At("seed").ToInteger().value_or(0)),
      .checkpoint = options.At("checkpoint").ToBytes().value_or(""),
      .merge_ticks = true,  // So that a game can wait out any outage.
      .language = Text(options, "language"),
      .name = Text(options, "name"),
      .record = Text(options, "record")};
}

RemoteOptions RemoteIn(const Variant& options) {
  return {.address = Text(options, "address"),
          .connect_timeout =
              Timeout(options.At("connect_timeout").ToNumber().value_or(0)),
          .token = Text(options, "token"),
          .tls = {.enabled = options.At("tls").ToBool().value_or(false),
                  .ca = Text(options, "tls_ca"),
                  .certificate = Text(options, "tls_certificate"),
                  .key = Text(options, "tls_key"),
                  .server_name = Text(options, "tls_server_name")}};
}

}  // namespace

// Lasts for one call. A getter that Sense runs, or a logger, could otherwise
// close the match under it.
class Link::Turn {
 public:
  explicit Turn(Link& link) : link_(link) {
    if (std::exchange(link.busy_, true)) {
      throw std::logic_error("a match cannot be used while it reads facts");
    }
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { link_.busy_ = false; }

  Match* operator->() const {
    if (link_.match_ == nullptr) throw std::logic_error("no match is open");
    return link_.match_.get();
  }

 private:
  Link& link_;
};

std::string Link::Open(const Variant& options) {
  const Turn turn(*this);
  const auto unit_size =
      static_cast<float>(options.At("unit_size").ToNumber().value_or(1));
  if (!std::isnormal(unit_size) || unit_size < 0) {
    return "unit_size must be a number above zero";
  }
  const MatchOptions match = MatchIn(options);
  const RemoteOptions remote = RemoteIn(options);
  EmbeddedOptions embedded = {.pack = PackIn(options.At("pack")), .threads = 0};
  if (!remote.address.empty() && !kHasRemote) {
    return "on this platform a match cannot use a server; clear its address";
  }
  if (remote.address.empty() && !match.checkpoint.empty()) {
    const Client trial =
        Client::Embed(embedded, {.checkpoint = match.checkpoint});
    if (trial.state() == ConnectionState::kClosed) return trial.error();
  }

  match_.reset();  // It may be recording to the same file.
  embedded.threads = options.At("threaded").ToBool().value_or(false) ? 1 : 0;
  const auto start = [&] {
    if constexpr (kHasRemote) {
      if (!remote.address.empty()) return Client::Connect(remote, match);
    }
    return Client::Embed(embedded, match);
  };
  match_ = std::make_unique<Match>(Match{start()});
  match_->roster.reader().unit_size = unit_size;
  return "";
}

void Link::Close() {
  const Turn turn(*this);
  match_.reset();
}

std::string Link::Reload(const Variant& pack) {
  return Turn(*this)->client.Reload(PackIn(pack));
}

void Link::Put(int64_t id, const std::string& archetype,
               const std::string& group, const Variant& facts,
               const Variant& agent, const Variant& body) {
  std::shared_ptr<Facts> held = NativeClass<Facts>::Of(facts);
  if (held == nullptr) throw std::invalid_argument("an entity needs WitsFacts");
  Turn(*this)->roster.Put(
      id, {archetype, group, std::move(held), agent.LivingId(), body});
}

void Link::Remove(int64_t id) { Turn(*this)->roster.Remove(id); }

void Link::Sense() {
  const Turn match(*this);
  match->roster.Send(match->client);
}

void Link::AddEvent(int64_t id, const std::string& name, const Variant& facts,
                    bool interrupt) {
  const Turn match(*this);
  ValueReader& reader = match->roster.reader();
  Event event = {
      .id = static_cast<EntityId>(id), .name = name, .interrupt = interrupt};
  for (const Variant& key : facts.Keys()) {
    if (const auto text = key.ToText()) {
      event.facts.push_back({*text, reader.Read(facts.At(key), *text)});
    } else {
      reader.Complain(Cat("the facts of the event '", name,
                          "' need text for keys, and one is a ",
                          key.TypeName()));
    }
  }
  match->client.AddEvent(std::move(event));
}

void Link::AddReport(int64_t id, int64_t order, int64_t line, bool done) {
  Turn(*this)->client.AddReport(
      {.id = static_cast<EntityId>(id),
       .order = static_cast<uint32_t>(order),
       .line = static_cast<uint32_t>(line),
       .status = done ? Outcome::kDone : Outcome::kFailed});
}

void Link::AddContext(int64_t id, const std::string& name, const Variant& value,
                      double seconds) {
  const Turn match(*this);
  match->client.AddContext({static_cast<EntityId>(id), name,
                            match->roster.reader().Read(value, name), seconds});
}

void Link::RequestSpawn(int64_t id, const std::string& arena,
                        const std::string& archetype,
                        const std::string& group) {
  Turn(*this)->client.RequestSpawn(
      {static_cast<EntityId>(id), arena, archetype, group});
}

void Link::Explain(int64_t id, const std::string& why_not) {
  Turn(*this)->client.Explain(id, why_not);
}

void Link::Submit(double time) {
  // A refused tick goes with the next, and State tells of a closed match.
  std::ignore = Turn(*this)->client.Submit(time);
}

Variant Link::TakeAnswers(double seconds) {
  const Turn match(*this);
  Client& client = match->client;
  Variant answers = Variant::Array();
  const auto deadline = std::chrono::steady_clock::now() + Timeout(seconds);
  while (client.pending_ticks() > 0 &&
         client.Wait(
             match->decisions,
             deadline - std::min(deadline, std::chrono::steady_clock::now()))) {
    AppendAnswers(match->decisions, client.explanations(),
                  match->roster.reader().unit_size, answers);
  }
  return answers;
}

Variant Link::Checkpoint(double seconds) {
  const Turn match(*this);
  std::string bytes;
  match->client.RequestCheckpoint();
  return match->client.WaitForCheckpoint(bytes, Timeout(seconds))
             ? Variant::Bytes(bytes)
             : Variant();
}

int64_t Link::State() {
  return static_cast<int64_t>(match_ != nullptr ? match_->client.state()
                                                : ConnectionState::kClosed);
}

Variant Link::Status() {
  if (match_ == nullptr) return Variant::Dictionary();
  const Client& client = match_->client;
  const ConnectionInfo connection = client.connection();
  return Variant::Dictionary(
      {{"error", client.error()},
       {"name", connection.match},
       {"revision", match_->decisions.revision},
       {"address", connection.address},
       {"last_failure", connection.last_failure},
       {"resumes", int64_t{connection.resumes}},
       {"pending_ticks", static_cast<int64_t>(client.pending_ticks())},
       {"decision_age", Seconds(client.decision_age())},
       {"round_trip", Seconds(client.round_trip())}});
}

}  // namespace wits::godot
