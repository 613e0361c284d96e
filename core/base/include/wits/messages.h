// What a game and Wits say to each other. The engine and the SDK share these
// types, so this header needs only the standard library.
#ifndef WITS_MESSAGES_H_
#define WITS_MESSAGES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace wits {

// Chosen by the game. Zero means none.
using EntityId = std::uint64_t;

// x, y and z.
using Position = std::array<float, 3>;

// Stands for something that no fact can hold, such as a JSON object.
struct Malformed {
  bool operator==(const Malformed&) const = default;
};

// A loosely typed value. `std::monostate` clears a fact. One entity is a number
// or, to be exact above 2^53, a decimal string. Where a position is wanted, a
// list of three ids is read as one, since JSON writes the two alike.
using Value = std::variant<std::monostate, bool, double, std::string,
                           std::vector<EntityId>, Malformed, Position>;

struct NamedValue {
  std::string name;
  Value value;

  bool operator==(const NamedValue&) const = default;
};

// Something that happened to an entity. Its name is the concept to speak.
struct Event {
  EntityId id = 0;
  std::string name;
  std::vector<NamedValue> facts;  // Hold for this event only.
  bool interrupt = false;         // Cut a line of the same priority too.
};

enum class Outcome : std::uint8_t { kNone, kDone, kFailed };

// How an order or a line ended. Set one of the two numbers.
struct Report {
  EntityId id = 0;
  std::uint32_t order = 0;
  std::uint32_t line = 0;
  Outcome status = Outcome::kDone;
};

// Asks an arena for a spawn point, as soon as it has room.
struct SpawnRequest {
  EntityId id = 0;
  std::string arena;
  std::string archetype;
  std::string group;
};

// Writes dialogue memory, as a rule's `applycontext` does.
struct Context {
  EntityId id = 0;  // Zero for the world.
  std::string name;
  Value value;          // May use an operator, such as "++1".
  double duration = 0;  // In seconds; zero for ever.
};

// What an NPC is to do until its next order. An empty `job` means stop.
struct Order {
  EntityId id = 0;
  std::uint32_t order = 0;  // The number to report against.
  std::string state;
  std::string option;
  std::string job;
  std::string modifier;
  EntityId target = 0;
  float score = 0;
  std::vector<NamedValue> params;  // Sorted by name.
  std::optional<Position> at;      // A place, which stands in for `target`.

  bool operator==(const Order&) const = default;
};

// An input that the game is to send to one of its own named entities.
struct Fire {
  std::string target;
  std::string input;
  float delay = 0;

  bool operator==(const Fire&) const = default;
};

// What an entity is to say. Times are in seconds.
struct Line {
  EntityId id = 0;
  std::uint32_t line = 0;  // The number to report against.
  std::string topic;       // The concept.
  std::string rule;
  std::string type;
  std::string text;
  float predelay = 0;
  float delay = 0;
  float weapondelay = 0;
  std::string soundlevel;  // Empty for the game's default.
  bool noscene = false;
  bool stop_on_nonidle = false;
  std::optional<Fire> fire;
  std::string key;  // Names the written line, in any language.
  std::string audio;
  float seconds = 0;       // Its length, if the pack states one.
  std::uint32_t cuts = 0;  // The speaker's running line, which is to stop.
  // The text that was filled in for each pair of braces. Sorted by name.
  std::vector<NamedValue> args;

  bool operator==(const Line&) const = default;
};

// An entity for the game to create, at its own request or the pack's.
struct Spawn {
  EntityId id = 0;
  std::string zone;
  std::string point;
  std::string arena;
  std::string archetype;
  std::string group;

  bool operator==(const Spawn&) const = default;
};

// A fault in a tick. The rest of the tick was still decided.
struct Notice {
  EntityId id = 0;
  std::string message;

  bool operator==(const Notice&) const = default;
};

// The answer to one tick.
struct Decisions {
  double time = 0;
  std::string revision;       // Of the pack that decided.
  std::vector<Order> orders;  // By entity id.
  std::vector<Line> lines;    // In the order spoken.
  std::vector<Spawn> spawns;
  std::vector<Notice> notices;

  bool operator==(const Decisions&) const = default;
};

}  // namespace wits

#endif  // WITS_MESSAGES_H_
