#ifndef WITS_LOADTEST_RIOT_H_
#define WITS_LOADTEST_RIOT_H_

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "loadtest/cast.h"
#include "wits/client.h"

namespace wits::loadtest {

// The game's side of one match of the riot pack. It is a grid of like sites,
// each with two squads, a player and some props, so the density is the same
// for any number of NPCs. The first site is the pack's island.
class Riot {
 public:
  // `client` must outlive the riot.
  Riot(Client& client, size_t npcs, uint64_t seed);

  // Moves the game on to `time`, and tells the client what changed.
  void Step(double time);

  void Obey(const Decisions& decisions);

  // From now on only every `nth` site is played. The others send nothing.
  void PlayOnly(size_t nth) { nth_site_ = nth; }

  // All the NPCs, but for those that wait for a spawn point.
  size_t living() const { return living_; }

 private:
  using Point = std::complex<float>;

  // A site's entities that are not NPCs, in the order of their ids.
  enum Prop { kPlayer, kVehicle, kCivilian, kFirstCover, kPropCount = 7 };

  struct Body {
    EntityId id = 0;
    Point at;
    Point velocity;
    float health = 0;
    double next_thought = 0;
  };

  struct Site {
    Point centre;
    Body player;
    double phase = 0;  // Of its cycle of fights and lulls.
    bool fighting = false;
    bool reloading = false;
    bool hiding = false;
    std::array<size_t, 2> losses{};  // Of each squad.
  };

  // Its facts are as last sent.
  struct Npc : Body {
    bool alive = false;
    bool outside = false;  // In a spawn zone.
    bool knows_enemy = false;
    bool sees_enemy = false;
    bool cornered = false;
    bool stunned = false;
    bool has_grenade = false;
    bool near_props = false;
    bool firing = false;
    bool reloading = false;
    float ammo = 30;
    uint32_t order = 0;  // Zero once reported, as is `line`.
    uint32_t line = 0;
    Job job;
    EntityId target = 0;
    std::optional<Point> place;  // Stands in for `target`.
    double order_ends = 0;
    double line_ends = 0;
  };

  struct Corpse {
    EntityId id = 0;
    double until = 0;
  };

  struct Facts {
    Client& client;
    Fact alive = client.FactNamed("alive");
    Fact x = client.FactNamed("x");
    Fact y = client.FactNamed("y");
    Fact vx = client.FactNamed("vx");
    Fact vy = client.FactNamed("vy");
    Fact aim = client.FactNamed("aim");
    Fact zone = client.FactNamed("zone");
    Fact health = client.FactNamed("health");
    Fact ammo = client.FactNamed("ammo");
    Fact has_grenade = client.FactNamed("has_grenade");
    Fact enemy = client.FactNamed("enemy");
    Fact sees_enemy = client.FactNamed("sees_enemy");
    Fact cornered = client.FactNamed("cornered");
    Fact stunned = client.FactNamed("stunned");
    Fact leader = client.FactNamed("leader");
    Fact cover = client.FactNamed("cover_in_reach");
    Fact vehicles = client.FactNamed("vehicles_in_reach");
    Fact civilians = client.FactNamed("civilians_in_reach");
    Fact reloading = client.FactNamed("reloading");
    Fact hiding = client.FactNamed("hiding");
  };

  // Who is where, and who comes and goes; in riot.cc.
  void AddSite(Point centre);
  void Recruit(Npc& npc, EntityId id);
  void Embody(Npc& npc, Point at);
  void Kill(Npc& npc);
  void Move(Body& body, float seconds);
  void Place(EntityId id, Point at);
  void Face(const Body& player, Point heading);
  std::string GroupOf(size_t index) const;
  size_t IndexOf(const Npc& npc) const { return &npc - npcs_.data(); }
  Site& SiteOf(const Npc& npc) { return sites_[IndexOf(npc) / kSiteSize]; }
  EntityId PropId(const Site& site, size_t prop) const;
  Npc* FindNpc(EntityId id);  // Null for a corpse or a prop.
  Point PositionOf(EntityId id, const Site& site);

  // What they do, a few times a second; in riot_play.cc.
  void Think(Site& site);
  void Think(Npc& npc);
  void Perceive(Npc& npc, const Site& site);
  void Steer(Npc& npc, const Site& site);
  void Fight(Npc& npc);
  void Start(Npc& npc, const Order& order);
  void Finish(Npc& npc);
  void Update(EntityId id, Fact fact, bool& sent, bool value);
  void Update(EntityId id, Fact fact, float& sent, float value);
  bool Drift(bool value, double seconds_on, double seconds_off);
  bool Every(double seconds);

  float Between(float low, float high);
  Point Heading();

  static constexpr double kThinkSeconds = 0.25;

  Client& client_;
  const Facts facts_{client_};
  Random random_;
  double now_ = 0;
  size_t living_ = 0;
  size_t nth_site_ = 1;
  EntityId first_npc_id_ = 0;
  std::vector<Site> sites_;
  std::vector<Npc> npcs_;  // A dead one's place goes to a recruit.
  std::deque<Corpse> corpses_;
};

}  // namespace wits::loadtest

#endif  // WITS_LOADTEST_RIOT_H_
