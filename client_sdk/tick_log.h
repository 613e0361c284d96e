#ifndef WITS_CLIENT_SDK_TICK_LOG_H_
#define WITS_CLIENT_SDK_TICK_LOG_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/facts/tick.h"
#include "wits/client.h"

namespace wits::sdk {

enum class ValueKind : uint8_t { kNumber, kFlag, kSymbol, kEntity, kValue };

// One fact of one entity, in 16 bytes.
struct FactWrite {
  static constexpr uint32_t kMaxNames = 1U << 28;

  EntityId id;
  uint32_t key : 28;  // Like a symbol, a place in the stream's list of names.
  ValueKind kind : 4;
  // A float's bits, a flag, a symbol, or an index into the log's `targets` or
  // `values`.
  uint32_t payload;
};

// What the game said for one tick, in the order said.
struct TickLog {
  // How long each list was when an entity was removed.
  struct Removal {
    EntityId id = 0;
    size_t writes = 0;
    size_t entities = 0;
    size_t events = 0;
    size_t reports = 0;
    size_t contexts = 0;
    size_t spawns = 0;
  };

  void Remove(EntityId id);

  // Adds it, unless it is there. Past the most, the oldest goes.
  void Ask(Explained question);

  // Drops what was said about each entity before its last removal. The engine
  // applies removals first, so that would describe a new entity with its id.
  void DropWhatWasRemoved();

  // Keeps the lists' capacity.
  void Clear();

  // About how much memory the contents take.
  size_t Bytes() const;

  double time = 0;
  std::vector<std::string> names;  // New since the last tick.
  std::vector<FactWrite> writes;
  std::vector<EntityId> targets;
  std::vector<Value> values;
  std::vector<NamedValue> world;
  std::vector<EntityUpdate> entities;
  std::vector<Event> events;
  std::vector<Report> reports;
  std::vector<Context> contexts;
  std::vector<SpawnRequest> spawns;
  std::vector<Removal> removals;
  size_t indirect_bytes = 0;  // Text and lists that the elements above own.

  // Not counted in Bytes, so that asking never makes ticks merge.
  std::vector<Explained> questions;
};

size_t IndirectBytes(const Value& value);
size_t IndirectBytes(const NamedValue& fact);
size_t IndirectBytes(const EntityUpdate& update);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_TICK_LOG_H_
