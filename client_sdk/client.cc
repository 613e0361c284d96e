#include "wits/client.h"

#include <bit>
#include <deque>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "client_sdk/backend.h"
#include "client_sdk/mailbox.h"
#include "client_sdk/tick_log.h"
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

// The worker's thread.
void Work(const MatchOptions& match, Mailbox& mailbox, Backend& backend) {
  backend.Open(match, mailbox);
  sdk::TickPacker packer;
  while (std::optional<sdk::Job> job = mailbox.TakeJob()) {
    if (auto* log = std::get_if<TickLog>(&*job)) {
      const Tick& tick = packer.Pack(*log);
      mailbox.Recycle(std::move(*log));
      backend.Send(tick);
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

  bool HasRoomFor(size_t bytes) const {
    return pending.empty() ||
           (pending.size() < match.max_pending_ticks &&
            pending_bytes + bytes <= match.max_pending_bytes);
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

  std::deque<size_t> pending;  // The bytes of each tick.
  size_t pending_bytes = 0;
  std::optional<size_t> refused_bytes;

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
  State& self = *state_;
  const size_t bytes = self.log.Bytes();
  const bool fits = self.HasRoomFor(bytes);
  if (!fits) self.Refuse(bytes);
  if (state() == ConnectionState::kClosed) {
    self.log.Clear();
    return SubmitResult::kClosed;
  }
  if (!fits) return SubmitResult::kFull;

  self.refused_bytes.reset();
  self.pending.push_back(bytes);
  self.pending_bytes += bytes;
  self.log.time = game_time;
  self.mailbox.PostTick(self.log);
  return SubmitResult::kQueued;
}

bool Client::Poll(Decisions& decisions) { return Wait(decisions, {}); }

bool Client::Wait(Decisions& decisions, std::chrono::nanoseconds timeout) {
  if (!state_->mailbox.TakeDecisions(decisions, timeout)) return false;
  state_->pending_bytes -= state_->pending.front();
  state_->pending.pop_front();
  return true;
}

void Client::RequestCheckpoint() { state_->mailbox.PostCheckpointRequest(); }

bool Client::PollCheckpoint(std::string& checkpoint) {
  return WaitForCheckpoint(checkpoint, {});
}

bool Client::WaitForCheckpoint(std::string& checkpoint,
                               std::chrono::nanoseconds timeout) {
  return state_->mailbox.TakeCheckpoint(checkpoint, timeout);
}

size_t Client::pending_ticks() const { return state_->pending.size(); }

ConnectionState Client::state() const { return state_->mailbox.state(); }

std::string Client::error() const { return state_->mailbox.error(); }

}  // namespace wits
