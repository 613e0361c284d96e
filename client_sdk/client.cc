#include "wits/client.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

#include "client_sdk/backend.h"
#include "client_sdk/mailbox.h"
#include "client_sdk/tick_log.h"
#include "client_sdk/tick_merger.h"
#include "client_sdk/tick_packer.h"
#include "core/base/names.h"
#include "core/base/text.h"

namespace wits {
namespace {

using sdk::Backend;
using sdk::FactWrite;
using sdk::IndirectBytes;
using sdk::Mailbox;
using sdk::TickLog;
using sdk::ValueKind;
using Instant = std::chrono::steady_clock::time_point;

Instant Now() { return std::chrono::steady_clock::now(); }

// The worker's thread.
void Work(const MatchOptions& match, Mailbox& mailbox, Backend& backend) {
  backend.Open(match, mailbox);
  sdk::TickPacker packer;
  sdk::TickMerger merger;
  while (std::optional<sdk::Job> job = mailbox.TakeJob()) {
    if (auto* log = std::get_if<TickLog>(&*job)) {
      const Tick& tick = packer.Pack(*log);
      mailbox.Recycle(std::move(*log));
      backend.Send(tick);
    } else if (auto* part = std::get_if<sdk::HeldPart>(&*job)) {
      mailbox.CountFreed(part->hold, merger.Add(part->log));
      mailbox.Recycle(std::move(part->log));
    } else if (std::holds_alternative<sdk::Release>(*job)) {
      TickLog merged = merger.Take();
      backend.Send(packer.Pack(merged));
    } else {
      backend.RequestCheckpoint();
    }
  }
}

}  // namespace

// Only `match`, `mailbox` and `backend` are seen by other threads.
struct Client::State {
  State(std::unique_ptr<Backend> its_backend, MatchOptions its_match)
      : match(std::move(its_match)),
        backend(std::move(its_backend)),
        worker([this] { Work(match, mailbox, *backend); }) {}

  ~State() {
    mailbox.Close("the client was destroyed");
    backend->Cancel();
    worker.join();
  }

  template <typename Map>
  uint32_t Intern(Map& indexes, std::string_view name) {
    const auto [found, is_new] =
        indexes.try_emplace(std::string(name), names.size());
    if (!is_new) return found->second;
    if (names.size() == FactWrite::kMaxNames) {
      mailbox.Close("the match has too many names of facts and symbols");
      return 0;
    }
    names.emplace_back(name);
    log.names.emplace_back(name);
    log.indirect_bytes += name.size();
    return found->second;
  }

  bool Knows(uint32_t handle) {
    if (handle < names.size()) [[likely]] {
      return true;
    }
    RefuseHandle();
    return false;
  }

  [[gnu::cold, gnu::noinline]] void RefuseHandle() {
    mailbox.Close(
        "a fact or symbol was not made by this client's FactNamed or "
        "SymbolNamed");
  }

  void Write(EntityId id, Fact fact, ValueKind kind, size_t payload) {
    if (!Knows(fact.index)) return;
    log.writes.push_back(
        FactWrite{id, fact.index, kind, static_cast<uint32_t>(payload)});
  }

  SubmitResult Submit() {
    const size_t bytes = log.Bytes();
    if (holding && RemovesSomeoneHeard()) Release();
    const bool sends = !holding && HasRoomFor(bytes);
    const bool taken = sends || CanHold(bytes);
    if (!taken) Refuse(bytes);
    if (mailbox.state() == ConnectionState::kClosed) {
      log.Clear();
      return SubmitResult::kClosed;
    }
    if (!taken) return SubmitResult::kFull;

    refused_bytes.reset();
    if (!sends) return Hold(bytes);
    pending.push_back({bytes, Now()});
    pending_bytes += bytes;
    mailbox.PostTick(log);
    return SubmitResult::kQueued;
  }

  void Answered() {
    newest_answered = pending.front().submitted;
    pending_bytes -= pending.front().bytes;
    pending.pop_front();
    if (holding &&
        pending.size() <= std::max<size_t>(match.max_pending_ticks, 1)) {
      Release();
    }
  }

  bool HasRoomFor(size_t bytes) const {
    return pending.empty() ||
           (pending.size() < match.max_pending_ticks &&
            pending_bytes + bytes <= match.max_pending_bytes);
  }

  // What the worker has not yet merged away counts too.
  size_t HeldBytes() const {
    return holding ? held_bytes - mailbox.freed() : 0;
  }

  bool CanHold(size_t bytes) const {
    return match.merge_ticks &&
           (pending_bytes + HeldBytes() + bytes) / 2 <= match.max_pending_bytes;
  }

  SubmitResult Hold(size_t bytes) {
    const bool joins = std::exchange(holding, true);
    if (!joins) pending.emplace_back();
    pending.back().submitted = Now();
    held_bytes += bytes + sizeof(TickLog);
    for (const Event& event : log.events) heard.insert(event.id);
    for (const Report& report : log.reports) heard.insert(report.id);
    mailbox.PostHeldPart(log);
    return joins ? SubmitResult::kMerged : SubmitResult::kQueued;
  }

  // Within one tick a removal silences its entity, so these two cannot merge.
  bool RemovesSomeoneHeard() const {
    return std::ranges::any_of(log.removals, [&](const auto& removal) {
      return heard.contains(removal.id);
    });
  }

  void Release() {
    pending.back().bytes = HeldBytes() + sizeof(TickLog);
    pending_bytes += pending.back().bytes;
    holding = false;
    held_bytes = 0;
    heard.clear();
    mailbox.PostRelease();
  }

  // A game that goes on adding to a refused tick must not run out of memory.
  void Refuse(size_t bytes) {
    if (refused_bytes && bytes > *refused_bytes &&
        bytes > match.max_pending_bytes) {
      mailbox.Close(Cat("the match fell more than ", match.max_pending_bytes,
                        " bytes behind, with ", pending.size(),
                        " ticks pending; poll every frame, or raise "
                        "max_pending_bytes"));
    }
    refused_bytes = bytes;
  }

  TickLog log;
  std::vector<std::string> names;
  NameMap<uint32_t> facts;
  absl::flat_hash_map<std::string, uint32_t> symbols;  // Scripts see the case.

  struct Pending {
    size_t bytes = 0;
    Instant submitted;
  };
  std::deque<Pending> pending;
  size_t pending_bytes = 0;
  std::optional<size_t> refused_bytes;
  Instant newest_answered = Now();

  // Whether the last pending tick is held back, for later ones to join.
  bool holding = false;
  size_t held_bytes = 0;                // Of all its parts.
  absl::flat_hash_set<EntityId> heard;  // Who has an event or a report in it.

  const MatchOptions match;
  Mailbox mailbox;
  std::unique_ptr<Backend> backend;
  std::thread worker;
};

Client::Client(std::unique_ptr<Backend> backend, MatchOptions match)
    : state_(std::make_unique<State>(std::move(backend), std::move(match))) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

Fact Client::FactNamed(std::string_view name) {
  return {state_->Intern(state_->facts, name)};
}

Symbol Client::SymbolNamed(std::string_view name) {
  return {state_->Intern(state_->symbols, name)};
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
  if (!state_->Knows(value.index)) return;
  state_->Write(id, fact, ValueKind::kSymbol, value.index);
}

void Client::SetEntity(EntityId id, Fact fact, EntityId value) {
  TickLog& log = state_->log;
  state_->Write(id, fact, ValueKind::kEntity, log.targets.size());
  log.targets.push_back(value);
}

void Client::SetValue(EntityId id, Fact fact, Value value) {
  TickLog& log = state_->log;
  state_->Write(id, fact, ValueKind::kValue, log.values.size());
  log.indirect_bytes += IndirectBytes(value);
  log.values.push_back(std::move(value));
}

void Client::SetWorld(Fact fact, Value value) {
  if (!state_->Knows(fact.index)) return;
  TickLog& log = state_->log;
  const std::string& name = state_->names[fact.index];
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

SubmitResult Client::Submit(double game_time) {
  state_->log.time = game_time;
  return state_->Submit();
}

bool Client::Poll(Decisions& decisions) { return Wait(decisions, {}); }

bool Client::Wait(Decisions& decisions, std::chrono::nanoseconds timeout) {
  if (!state_->mailbox.TakeDecisions(decisions, timeout)) return false;
  state_->Answered();
  return true;
}

void Client::RequestCheckpoint() {
  if (state_->holding) state_->Release();
  state_->mailbox.PostCheckpointRequest();
}

bool Client::PollCheckpoint(std::string& checkpoint) {
  return WaitForCheckpoint(checkpoint, {});
}

bool Client::WaitForCheckpoint(std::string& checkpoint,
                               std::chrono::nanoseconds timeout) {
  return state_->mailbox.TakeCheckpoint(checkpoint, timeout);
}

size_t Client::pending_ticks() const { return state_->pending.size(); }

ConnectionState Client::state() const { return state_->mailbox.state(); }

ConnectionInfo Client::connection() const {
  return state_->mailbox.connection();
}

std::chrono::nanoseconds Client::decision_age() const {
  return Now() - state_->newest_answered;
}

std::string Client::error() const { return state_->mailbox.error(); }

}  // namespace wits
