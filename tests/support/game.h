#ifndef WITS_TESTS_SUPPORT_GAME_H_
#define WITS_TESTS_SUPPORT_GAME_H_

#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/facts/tick.h"
#include "core/session/session.h"
#include "wits/messages.h"

namespace wits {

// For GoogleTest's messages.
void PrintTo(const NamedValue& value, std::ostream* out);
void PrintTo(const Order& order, std::ostream* out);
void PrintTo(const Line& line, std::ostream* out);
void PrintTo(const Notice& notice, std::ostream* out);
void PrintTo(const Decisions& decisions, std::ostream* out);

namespace test {

// Files by their path in a pack.
using Files = std::map<std::string, std::string>;

// `yaml` becomes pack.yaml, with `format: 1` added at its end. A pack with
// errors throws, which fails the test with the messages.
std::shared_ptr<const Pack> MakePack(std::string_view yaml, Files others = {});

// Errors and warnings, a line each, as `wits check` prints them.
std::string Check(std::string_view yaml, Files others = {});

// A NamedValue that can also be written with an integer: {"ammo", 3}.
struct Fact : NamedValue {
  Fact(std::string key, Value given)
      : NamedValue{std::move(key), std::move(given)} {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Fact(std::string key, Integer given)
      : Fact(std::move(key), Value(static_cast<double>(given))) {}
};
using Facts = std::vector<Fact>;
using Ids = std::vector<EntityId>;
inline const Value kNull;

// Plays the game's side of a session. Calls add to the next tick; Step sends
// it.
//
//   Game game("behaviors: {patrol: {}}\n"
//             "archetypes: {guard: {behaviors: [patrol]}}");
//   EXPECT_EQ(game.Add(7, "guard").Play(), "7 patrol");
//   EXPECT_EQ(game.Fail(7).Play(), "7 patrol");
class Game {
 public:
  explicit Game(std::string_view yaml, uint64_t seed = 1);
  explicit Game(std::shared_ptr<const Pack> pack, uint64_t seed = 1,
                const Limits& limits = {});

  Game& Add(EntityId id, std::string archetype, const Facts& facts = {},
            std::optional<std::string> group = {});
  Game& Set(EntityId id, const Facts& facts);
  Game& SetWorld(const Facts& facts);
  Game& Kill(EntityId id) { return Set(id, {{"alive", false}}); }
  Game& Remove(EntityId id);
  Game& Raise(EntityId id, std::string event, const Facts& facts = {});
  Game& Request(SpawnRequest request);
  // These report on the entity's latest order.
  Game& Finish(EntityId id) { return ReportOn(id, Outcome::kDone); }
  Game& Fail(EntityId id) { return ReportOn(id, Outcome::kFailed); }
  Tick& tick() { return tick_; }  // For anything else.

  // The first tick is at time 0; each later one `elapsed` after the last. An
  // error from the session throws.
  const Decisions& Step(Seconds elapsed = 1);

  // Steps, and returns the orders as "ID JOB+MODIFIER TARGET" or "ID stop",
  // joined by ", ": for example "1 heal 2, 3 strafe+fire, 4 stop".
  std::string Play(Seconds elapsed = 1);

  // Saves the session and goes on from the save, with `pack` if there is one.
  Game& Reload(std::shared_ptr<const Pack> pack = nullptr);

  const Decisions& decisions() const { return decisions_; }  // The latest.
  // The latest order of an entity, from whichever tick; empty if it had none.
  const Order& OrderOf(EntityId id) { return orders_[id]; }
  // The latest notices, a line each: "ID: MESSAGE".
  std::string Notices() const;
  Session& session() { return session_; }

 private:
  Game& ReportOn(EntityId id, Outcome outcome);

  std::shared_ptr<const Pack> pack_;
  Limits limits_;
  Session session_;
  Tick tick_;
  std::optional<Seconds> now_;
  Decisions decisions_;
  std::map<EntityId, Order> orders_;
};

// Null if the order has no such param.
Value Param(const Order& order, std::string_view name);

// "null", "true", "0.5", or the text itself.
std::string ToText(const Value& value);

}  // namespace test
}  // namespace wits

#endif  // WITS_TESTS_SUPPORT_GAME_H_
