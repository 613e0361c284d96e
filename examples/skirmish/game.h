#ifndef WITS_EXAMPLES_SKIRMISH_GAME_H_
#define WITS_EXAMPLES_SKIRMISH_GAME_H_

#include <cstdint>
#include <map>
#include <random>
#include <string>

#include "chronicle.h"
#include "level.h"

#include "wits/client.h"

namespace skirmish {

struct Npc {
  wits::EntityId id = 0;
  std::string name;
  float max_health = 0;
  float health = max_health;
  int ammo = 30;
  bool inside = false;  // On the island, rather than in a spawn zone.
  Point at;

  wits::Order order;
  float order_seconds = 0;  // Spent on it so far.
  std::uint32_t line = 0;   // That it is saying, or zero.
  double line_ends = 0;
};

// One round: a scripted player against the pack's waves. The game moves bodies
// and deals damage; who comes, and what each does and says, is up to Wits.
class Game {
 public:
  // `client` and `chronicle` must outlive the game.
  Game(wits::Client& client, Chronicle& chronicle, std::uint32_t seed);

  // Plays one frame, and tells the client about it.
  void Step();
  void Obey(const wits::Decisions& decisions);

  double time() const { return frame_ / 10.0; }
  bool over() const { return over_; }

 private:
  static constexpr float kFrameSeconds = 0.1F;
  static constexpr wits::EntityId kPlayer = 1;
  static constexpr wits::EntityId kDirector = 2;
  static constexpr wits::EntityId kFirstCrate = 10;

  // Talking to Wits; in game.cc.
  void Embody(const wits::Spawn& spawn);
  void Announce(const wits::Order& order);
  void Describe(const Npc& npc);
  void DescribePlayer();
  void Finish(Npc& npc, wits::Outcome outcome = wits::Outcome::kDone);
  void Hurt(Npc& npc, float damage);
  void End(const std::string& how);

  // Moving and fighting; in action.cc.
  void PlayPlayer();
  Npc* PlayersTarget();
  void CarryOut(Npc& npc);
  void Strike(Npc& npc);
  void Enter(Npc& npc);
  void TakeCover(Npc& npc);
  void Heal(Npc& npc);
  void Shoot(Npc& npc);
  bool OneIn(std::uint32_t count) { return random_() % count == 0; }

  wits::Client& client_;
  const wits::Fact alive_ = client_.FactNamed("alive");
  const wits::Fact x_ = client_.FactNamed("x");
  const wits::Fact y_ = client_.FactNamed("y");
  const wits::Fact vx_ = client_.FactNamed("vx");
  const wits::Fact vy_ = client_.FactNamed("vy");
  const wits::Fact aim_ = client_.FactNamed("aim");
  const wits::Fact zone_ = client_.FactNamed("zone");
  const wits::Fact health_ = client_.FactNamed("health");
  const wits::Fact ammo_ = client_.FactNamed("ammo");
  const wits::Fact enemy_ = client_.FactNamed("enemy");
  const wits::Fact sees_enemy_ = client_.FactNamed("sees_enemy");
  const wits::Fact cover_in_reach_ = client_.FactNamed("cover_in_reach");
  const wits::Symbol island_ = client_.SymbolNamed("island");

  Chronicle& chronicle_;
  std::mt19937 random_;
  int frame_ = 0;
  bool quiet_ = false;  // The director has no more to send.
  bool over_ = false;
  int next_number_ = 101;               // For an NPC's name.
  std::map<wits::EntityId, Npc> npcs_;  // The dead included.

  Point player_at_;
  Point player_velocity_;
  Point player_aim_;
  float player_health_ = 100;
};

}  // namespace skirmish

#endif  // WITS_EXAMPLES_SKIRMISH_GAME_H_
