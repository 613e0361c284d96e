#include <chrono>
#include <utility>
#include <variant>

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "server/commands/decider.h"
#include "wits/client.h"

namespace wits {
namespace {

constexpr std::chrono::seconds kPatience{60};

class RemoteDecider : public Decider {
 public:
  explicit RemoteDecider(Client client) : client_(std::move(client)) {}

  absl::Status Step(const Tick& tick, Decisions& decisions) override {
    Describe(tick);
    if (client_.Submit(tick.time) == SubmitResult::kQueued &&
        client_.Wait(decisions, kPatience)) {
      return absl::OkStatus();
    }
    return Failure();
  }

  absl::StatusOr<std::string> Save() override {
    std::string checkpoint;
    client_.RequestCheckpoint();
    if (client_.WaitForCheckpoint(checkpoint, kPatience)) return checkpoint;
    return Failure();
  }

 private:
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
    return absl::UnavailableError(client_.state() == ConnectionState::kClosed
                                      ? client_.error()
                                      : Cat("the server gave no answer within ",
                                            kPatience.count(), " s"));
  }

  Client client_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Decider>> ConnectDecider(
    std::span<const Address> servers, uint64_t seed,
    const std::string& checkpoint) {
  std::string failures;
  for (const Address& server : servers) {
    auto decider = std::make_unique<RemoteDecider>(
        Client::Connect({.address = server.ToString()},
                        {.seed = seed, .checkpoint = checkpoint}));
    // A hello has no reply, so this is how to learn that it was accepted.
    const absl::Status accepted = decider->Save().status();
    if (accepted.ok()) return decider;
    failures += Cat(failures.empty() ? "" : "; ", accepted.message());
  }
  return absl::UnavailableError(failures);
}

}  // namespace wits
