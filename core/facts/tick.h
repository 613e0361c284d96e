#ifndef WITS_CORE_FACTS_TICK_H_
#define WITS_CORE_FACTS_TICK_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/clock.h"
#include "wits/messages.h"

namespace wits {

struct EntityUpdate {
  EntityId id = 0;
  std::string archetype;             // Empty leaves it as it is.
  std::optional<std::string> group;  // An empty name leaves the group.
  std::vector<NamedValue> facts;
};

// One fact of many entities. Exactly one of the value lists is filled.
struct FactColumn {
  uint32_t key = 0;  // Into the stream's names.
  // Where in Tick::ids each value's entity is. Empty: all of them, in order.
  std::vector<uint32_t> rows;
  std::vector<float> numbers;
  std::vector<uint8_t> flags;
  std::vector<uint32_t> symbols;  // Into the stream's names.
  std::vector<EntityId> entities;
  std::vector<Value> values;
};

// What a game says about one moment.
struct Tick {
  Seconds time = 0;
  std::vector<NamedValue> world;
  std::vector<EntityUpdate> entities;

  // The packed form: applied after `entities`, column by column.
  std::vector<std::string> names;  // Appended to those of earlier ticks.
  std::vector<EntityId> ids;
  std::vector<FactColumn> columns;

  std::vector<Event> events;
  std::vector<Report> reports;
  std::vector<Context> contexts;
  std::vector<SpawnRequest> spawns;
  std::vector<EntityId> removed;

  // If another replica has answered this tick: what the game was told. The
  // session goes on as if it had given that answer itself.
  std::optional<Decisions> heard;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_TICK_H_
