#include "server/commands/remote_decider.h"

#include <cstdint>
#include <utility>
#include <variant>

#include "client_sdk/recording.h"
#include "core/base/exact_math.h"

namespace wits {
namespace {

// The SDK's own time limits end every wait.
constexpr auto kForever = std::chrono::nanoseconds::max();

class RemoteDecider : public Decider {
 public:
  explicit RemoteDecider(Client client) : client_(std::move(client)) {}

  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    Describe(tick);
    if (client_.Submit(tick.time) == SubmitResult::kQueued &&
        client_.Wait(decisions, kForever)) {
      NoteStoppedRecording(decisions);
      return absl::OkStatus();
    }
    return Failure();
  }

  absl::StatusOr<std::string> Save() override {
    std::string checkpoint;
    client_.RequestCheckpoint();
    if (client_.WaitForCheckpoint(checkpoint, kForever)) return checkpoint;
    return Failure();
  }

  absl::Status recorded() const override { return recorded_; }

 private:
  void NoteStoppedRecording(const Decisions& decisions) {
    for (const Notice& notice : decisions.notices) {
      if (!notice.message.starts_with(sdk::kRecordingStopped)) continue;
      recorded_ = absl::DataLossError(
          notice.message.substr(sdk::kRecordingStopped.size()));
    }
  }

  void Describe(const Tick& tick) {
    for (const EntityId id : tick.removed) client_.Remove(id);
    for (const auto& [name, value] : tick.world) {
      client_.SetWorld(client_.FactNamed(name), value);
    }
    for (const EntityUpdate& entity : tick.entities) {
      client_.AddEntity(entity.id, entity.archetype);
      if (entity.group) client_.SetGroup(entity.id, *entity.group);
      for (const auto& [name, value] : entity.facts) {
        SetFact(entity.id, client_.FactNamed(name), value);
      }
    }
    for (const Event& event : tick.events) client_.AddEvent(event);
    for (const Report& report : tick.reports) client_.AddReport(report);
    for (const Context& context : tick.contexts) client_.AddContext(context);
    for (const SpawnRequest& spawn : tick.spawns) client_.RequestSpawn(spawn);
  }

  // Only the pack knows whether a number is an id or text a symbol, so neither
  // may lose anything on the way.
  void SetFact(EntityId id, Fact fact, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr && Narrow(*number) == *number) {
      client_.SetNumber(id, fact, Narrow(*number));
    } else if (const auto* flag = std::get_if<bool>(&value)) {
      client_.SetBool(id, fact, *flag);
    } else {
      client_.SetValue(id, fact, value);
    }
  }

  absl::Status Failure() const {
    return absl::UnavailableError(client_.error());
  }

  Client client_;
  absl::Status recorded_;
};

}  // namespace

Flag RemotePlay::Declare(Flags& flags) {
  const Flag remote = flags.HostPorts(
      "--remote", remote_.address,
      "Play on these servers, going on with the next when one is lost");
  flags
      .Duration("--connect-timeout", remote_.connect_timeout,
                "Wait for the first server")
      .Needs(remote);
  flags
      .Duration("--reconnect-timeout", remote_.reconnect_timeout,
                "Wait for another")
      .Needs(remote);
  flags
      .Duration("--answer-timeout", remote_.answer_timeout,
                "Leave a server that owes an answer this long")
      .Needs(remote);
  flags
      .Text("--require-pack", "NAME", match_.pack_name,
            "Refuse a server whose pack has another name")
      .Needs(remote);
  flags
      .Text("--require-version", "VERSION", match_.least_pack_version,
            "Or a lower version")
      .Needs(remote);
  flags
      .Text("--match", "NAME", match_.name,
            "What the server's log and studio call the match")
      .Needs(remote);
  flags.Switch("--tls", connection_.tls, kTlsSwitchHelp).Needs(remote);
  for (const auto& [name, type, value, help] : kConnectionFlags) {
    flags.Text(name, type, connection_.*value, help).Needs(remote);
  }
  return remote;
}

absl::StatusOr<std::unique_ptr<Decider>> RemotePlay::Connect(
    const SessionStart& start, const std::string& record) const {
  RemoteOptions remote = remote_;
  if (auto status = connection_.ReadInto(remote); !status.ok()) return status;
  MatchOptions match = match_;
  match.seed = start.seed;
  match.checkpoint = start.checkpoint;
  match.language = start.language;
  match.record = record;
  match.max_record_bytes = UINT64_MAX;  // As for a local run.
  auto decider = std::make_unique<RemoteDecider>(
      Client::Connect(remote, std::move(match)));
  // A refusal is to be an error even if no tick follows.
  if (auto status = decider->Save().status(); !status.ok()) return status;
  return decider;
}

}  // namespace wits
