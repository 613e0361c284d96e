#include "wits/client.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"

#include "client_sdk/backend.h"
#include "client_sdk/dispatcher.h"
#include "client_sdk/mailbox.h"
#include "client_sdk/name_book.h"
#include "client_sdk/process_id.h"
#include "client_sdk/tick_log.h"
#include "client_sdk/tick_merger.h"
#include "core/base/text.h"

namespace wits {

using sdk::Dispatcher;
using sdk::FactWrite;
using sdk::IndirectBytes;
using sdk::Instant;
using sdk::Mailbox;
using sdk::Now;
using sdk::TickLog;
using sdk::ValueKind;

struct Client::State {
  State(std::unique_ptr<sdk::Backend> backend, MatchOptions match,
        sdk::Caller caller)
      : max_pending_ticks(match.max_pending_ticks),
        max_pending_bytes(match.max_pending_bytes),
        merge_ticks(match.merge_ticks),
        own_dispatcher(std::make_unique<Dispatcher>(
            std::move(backend), std::move(match), caller)) {}

  ~State() {
    if (process != sdk::ProcessId()) std::ignore = own_dispatcher.release();
  }

  // A fork copies no other thread, and so may leave any lock held. The child
  // must not touch the parent's dispatcher, even to destroy it.
  Dispatcher& dispatcher() {
    if (const int present = sdk::ProcessId(); present != process) [[unlikely]] {
      auto closed = std::make_unique<Dispatcher>(
          "the client was made before a fork, and belongs to the parent "
          "process; make a new one in the child");
      std::ignore = std::exchange(own_dispatcher, std::move(closed)).release();
      process = present;
    }
    return *own_dispatcher;
  }

  Mailbox& mailbox() { return dispatcher().mailbox(); }

  template <typename Handle>
  Handle Checked(Handle made) {
    if (names.Knows(made)) return made;
    mailbox().Close("the match has too many names of facts and symbols");
    return {.index = 0};
  }

  template <typename Handle>
  bool Knows(Handle handle) {
    if (names.Knows(handle)) [[likely]] {
      return true;
    }
    RefuseHandle();
    return false;
  }

  [[gnu::cold, gnu::noinline]] void RefuseHandle() {
    mailbox().Close(
        "a fact or symbol was not made by this client's FactNamed or "
        "SymbolNamed");
  }

  void Write(EntityId id, Fact fact, ValueKind kind, size_t payload) {
    if (!Knows(fact)) return;
    log.writes.push_back(FactWrite{id, names.PlaceOf(fact, log), kind,
                                   static_cast<uint32_t>(payload)});
  }

  SubmitResult Submit() {
    const size_t bytes = log.Bytes();
    if (holding && RemovesSomeoneHeard()) Release();
    const bool sends = !holding && HasRoomFor(bytes);
    const bool taken = sends || CanHold(bytes);
    if (!taken) Refuse(bytes);
    Dispatcher& out = dispatcher();
    if (out.mailbox().closed()) {
      log.Clear();
      return SubmitResult::kClosed;
    }
    if (!taken) return SubmitResult::kFull;

    refused_bytes.reset();
    if (!sends) return Hold();
    pending.push_back({bytes, Now()});
    pending_bytes += bytes;
    out.Send(log);
    return SubmitResult::kQueued;
  }

  void Answered(Instant arrived) {
    newest_answered = pending.front().submitted;
    round_trip = arrived - newest_answered;
    pending_bytes -= pending.front().bytes;
    pending.pop_front();
    if (holding && pending.size() <= std::max<size_t>(max_pending_ticks, 1)) {
      Release();
    }
  }

  bool HasRoomFor(size_t bytes) const {
    return pending.empty() || (pending.size() < max_pending_ticks &&
                               pending_bytes + bytes <= max_pending_bytes);
  }

  bool CanHold(size_t bytes) const {
    return merge_ticks &&
           (pending_bytes + held.Bytes() + bytes) / 2 <= max_pending_bytes;
  }

  SubmitResult Hold() {
    const bool joins = std::exchange(holding, true);
    if (!joins) pending.emplace_back();
    pending.back().submitted = Now();
    for (const Event& event : log.events) heard.insert(event.id);
    for (const Report& report : log.reports) heard.insert(report.id);
    held.Add(log);
    return joins ? SubmitResult::kMerged : SubmitResult::kQueued;
  }

  // Within one tick a removal silences its entity, so these two cannot merge.
  bool RemovesSomeoneHeard() const {
    return std::ranges::any_of(log.removals, [&](const auto& removal) {
      return heard.contains(removal.id);
    });
  }

  void Release() {
    TickLog merged = held.Take();
    pending.back().bytes = merged.Bytes() + sizeof(TickLog);
    pending_bytes += pending.back().bytes;
    holding = false;
    heard.clear();
    dispatcher().Send(merged);
  }

  // A game that goes on adding to a refused tick must not run out of memory.
  void Refuse(size_t bytes) {
    if (refused_bytes && bytes > *refused_bytes && bytes > max_pending_bytes) {
      mailbox().Close(Cat("the match fell more than ", max_pending_bytes,
                          " bytes behind, with ", pending.size(),
                          " ticks pending; poll every frame, or raise "
                          "max_pending_bytes"));
    }
    refused_bytes = bytes;
  }

  const size_t max_pending_ticks;
  const size_t max_pending_bytes;
  const bool merge_ticks;

  TickLog log;
  sdk::NameBook names;

  struct Pending {
    size_t bytes = 0;
    Instant submitted;
  };
  std::deque<Pending> pending;
  size_t pending_bytes = 0;
  std::optional<size_t> refused_bytes;
  Instant newest_answered = Now();
  std::chrono::nanoseconds round_trip{0};
  std::vector<Explained> explanations;

  // Whether the last pending tick is held back, for later ones to join.
  bool holding = false;
  sdk::TickMerger held;
  absl::flat_hash_set<EntityId> heard;  // Who has an event or a report in it.

  int process = sdk::ProcessId();
  std::unique_ptr<Dispatcher> own_dispatcher;  // Use dispatcher().
};

Client sdk::ClientFactory::Make(std::unique_ptr<Backend> backend,
                                MatchOptions match, Caller caller) {
  return Client(std::make_unique<Client::State>(std::move(backend),
                                                std::move(match), caller));
}

Client::Client(std::unique_ptr<State> state) : state_(std::move(state)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

Fact Client::FactNamed(std::string_view name) {
  return state_->Checked(state_->names.FactNamed(name));
}

Symbol Client::SymbolNamed(std::string_view name) {
  return state_->Checked(state_->names.SymbolNamed(name));
}

void Client::AddEntity(EntityId id, std::string_view archetype) {
  TickLog& log = state_->log;
  log.indirect_bytes += archetype.size();
  log.entities.push_back({.id = id, .archetype = std::string(archetype)});
}

void Client::SetGroup(EntityId id, std::string_view group) {
  TickLog& log = state_->log;
  log.indirect_bytes += group.size();
  log.entities.push_back({.id = id, .group = std::string(group)});
}

void Client::Remove(EntityId id) { state_->log.Remove(id); }

void Client::SetNumber(EntityId id, Fact fact, float value) {
  state_->Write(id, fact, ValueKind::kNumber, std::bit_cast<uint32_t>(value));
}

void Client::SetBool(EntityId id, Fact fact, bool value) {
  state_->Write(id, fact, ValueKind::kFlag, value ? 1 : 0);
}

void Client::SetSymbol(EntityId id, Fact fact, Symbol value) {
  if (!state_->Knows(value)) return;
  const uint32_t place = state_->names.PlaceOf(value, state_->log);
  if (place == sdk::NameBook::kUnlisted) {
    return SetValue(id, fact, state_->names.Text(value.index));
  }
  state_->Write(id, fact, ValueKind::kSymbol, place);
}

void Client::SetEntity(EntityId id, Fact fact, EntityId value) {
  TickLog& log = state_->log;
  state_->Write(id, fact, ValueKind::kEntity, log.targets.size());
  log.targets.push_back(value);
}

void Client::SetPosition(EntityId id, Fact fact, const Position& value) {
  SetValue(id, fact, value);
}

void Client::SetValue(EntityId id, Fact fact, Value value) {
  TickLog& log = state_->log;
  state_->Write(id, fact, ValueKind::kValue, log.values.size());
  log.indirect_bytes += IndirectBytes(value);
  log.values.push_back(std::move(value));
}

void Client::SetWorld(Fact fact, Value value) {
  if (!state_->Knows(fact)) return;
  TickLog& log = state_->log;
  const std::string& name = state_->names.Text(fact.index);
  log.indirect_bytes += name.size() + IndirectBytes(value);
  log.world.push_back({name, std::move(value)});
}

void Client::AddEvent(Event event) {
  TickLog& log = state_->log;
  log.indirect_bytes += event.name.size();
  for (const auto& [name, value] : event.facts) {
    log.indirect_bytes +=
        sizeof(NamedValue) + name.size() + IndirectBytes(value);
  }
  log.events.push_back(std::move(event));
}

void Client::AddReport(const Report& report) {
  state_->log.reports.push_back(report);
}

void Client::AddContext(Context context) {
  TickLog& log = state_->log;
  log.indirect_bytes += context.name.size() + IndirectBytes(context.value);
  log.contexts.push_back(std::move(context));
}

void Client::RequestSpawn(SpawnRequest request) {
  TickLog& log = state_->log;
  log.indirect_bytes +=
      request.arena.size() + request.archetype.size() + request.group.size();
  log.spawns.push_back(std::move(request));
}

void Client::Explain(EntityId id, std::string_view why_not) {
  state_->log.Ask({.id = id, .why_not = std::string(why_not)});
}

SubmitResult Client::Submit(double game_time) {
  state_->log.time = game_time;
  return state_->Submit();
}

bool Client::Poll(Decisions& decisions) { return Wait(decisions, {}); }

bool Client::Wait(Decisions& decisions, std::chrono::nanoseconds timeout) {
  const std::optional<Instant> arrived =
      state_->mailbox().TakeDecisions(decisions, state_->explanations, timeout);
  if (arrived) state_->Answered(*arrived);
  return arrived.has_value();
}

const std::vector<Explained>& Client::explanations() const {
  return state_->explanations;
}

std::string Client::Reload(const EmbeddedPack& pack) {
  if (state_->holding) state_->Release();
  return state_->dispatcher().Reload(pack);
}

void Client::RequestCheckpoint() {
  if (state_->holding) state_->Release();
  state_->dispatcher().RequestCheckpoint();
}

bool Client::PollCheckpoint(std::string& checkpoint) {
  return WaitForCheckpoint(checkpoint, {});
}

bool Client::WaitForCheckpoint(std::string& checkpoint,
                               std::chrono::nanoseconds timeout) {
  return state_->mailbox().TakeCheckpoint(checkpoint, timeout);
}

size_t Client::pending_ticks() const { return state_->pending.size(); }

ConnectionState Client::state() const { return state_->mailbox().state(); }

ConnectionInfo Client::connection() const {
  return state_->mailbox().connection();
}

std::chrono::nanoseconds Client::decision_age() const {
  return Now() - state_->newest_answered;
}

std::chrono::nanoseconds Client::round_trip() const {
  return state_->round_trip;
}

std::string Client::error() const { return state_->mailbox().error(); }

}  // namespace wits
