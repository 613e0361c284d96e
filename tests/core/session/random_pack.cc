#include "tests/core/session/random_pack.h"

#include <initializer_list>
#include <string_view>

#include "core/base/random.h"
#include "core/base/text.h"

namespace wits::test {
namespace {

constexpr std::string_view kFixedPart = R"(
world:
  alarm: bool
  kills: {type: number, memory: true}
facts:
  health: {range: [0, 100], default: 50}
  armed: bool
  mood: symbol
  enemy: entity
  seen: entities
  near: {search: {within: 6}}
  note: {type: number, memory: true}
  foe: {type: entity, memory: true}
  heat: {range: [0, 10], per_second: 'if(armed, 4, -3)'}
arenas:
  island:
    max_active: if(world.alarm, 8, 4)
    timeout: 4s
    approach: {archetype: player, within: 3}
    zones:
      west: {spawn_points: [w1, w2], entry_points: [wall, gate]}
      east: {spawn_points: [e1], entry_points: [gate]}
    entry_points:
      wall: {at: [0, 900, 0], animation: vault}
      gate: {at: [900, 0, 0], animation: kick}
archetypes:
  player: {}
  doer: {behaviors: [b0, b1, b2], tactics: {t0: 1, t1: 2}}
  thinker: {brain: mind, rank: 2, tactics: {t1: 1, t2: 2, t3: 1}}
)";

// Appends one draw at a time: the order in which a call's arguments are
// evaluated differs between compilers.
class Writer {
 public:
  explicit Writer(uint64_t seed) : random_(seed) {}

  RandomPack Write() && {
    pool_ = {"shared", 1 + Below(2), Below(3)};
    Put(kFixedPart, "behaviors:\n");
    for (int i = 0; i < 4; ++i) Behavior(Cat("b", i));
    Put("tactics:\n");
    for (int i = 0; i < 4; ++i) Tactic(Cat("t", i));
    Brain();
    return std::move(pack_);
  }

 private:
  int Below(int count) { return static_cast<int>(random_.Below(count)); }
  bool OneIn(int count) { return Below(count) == 0; }
  std::string_view Any(std::initializer_list<std::string_view> choices) {
    return choices.begin()[random_.Below(choices.size())];
  }
  template <typename... Parts>
  void Put(const Parts&... parts) {
    pack_.yaml += Cat(parts...);
  }
  void Maybe(int one_in, std::string_view key, std::string_view value) {
    if (OneIn(one_in)) Put("    ", key, ": ", value, "\n");
  }

  std::string Condition(bool has_target = false) {
    return Cat(
        "\"",
        has_target && OneIn(2)
            ? Any({"target.health < 60", "target.armed", "target in seen",
                   "target.distance < 8", "since(target.armed) < 2",
                   "target.mood != mood", "chance(0.5)", "target.note > note"})
            : Any({"armed",
                   "not armed",
                   "health < 40",
                   "heat > 5",
                   "exists(enemy)",
                   "enemy.health > health",
                   "world.alarm",
                   "group.lost > 1",
                   "count(near, other.armed) > 1",
                   "count(group, other.note > 1) > 0",
                   "changed(mood)",
                   "changed(enemy)",
                   "rate(health, 1s) < 0",
                   "since(armed) > 1",
                   "chance(0.3)",
                   "event('alert')",
                   "event.from.armed",
                   "event('shot')",
                   "event('alert') and event.from.health < 50",
                   "note > 2",
                   "exists(foe)",
                   "state_time > 1",
                   "enemy.state_time > 2",
                   "world.kills > note"}),
        "\"");
  }

  // Returns whether it has targets.
  bool Option(const std::string& name) {
    const bool aimed = !OneIn(3);
    Put("  ", name, ":\n");
    Put("    priority: ", OneIn(4) ? 1 : 0, "\n");
    if (aimed) {
      Put("    targets: ",
          Any({"group", "enemy", "seen", "near", "{archetype: player}",
               "event.from"}),
          "\n");
      Maybe(3, "retry", Any({"0s", "1s"}));
      Maybe(3, "max_targets", "2");
    }
    Maybe(2, "when", Condition(aimed));
    Maybe(4, "until", Condition(aimed));
    Maybe(4, "min_time", Any({"1s", "[0s, 2s]"}));
    Maybe(3, "max_time", Any({"2s", "[1s, 3s]"}));
    Maybe(3, "cooldown", Any({"1s", "[0.5, 3s]"}));
    Maybe(2, "params", "{a: {is: heat + note}, b: {is: foe}, c: {is: mood}}");

    RandomPack::Sharing& sharing = pack_.sharing[name];
    sharing = {name, aimed ? Below(3) : 0};
    sharing.limit = Below(3);
    if (aimed && OneIn(3)) {
      sharing = pool_;
      Put("    pool: ", sharing.pool, "\n");
    }
    if (sharing.claim > 0) Put("    claim: ", sharing.claim, "\n");
    if (sharing.limit > 0) Put("    limit: ", sharing.limit, "\n");
    return aimed;
  }

  void Behavior(const std::string& name) {
    const bool aimed = Option(name);
    Maybe(2, "weight", Any({"0.5", "2"}));
    if (OneIn(4)) return;
    Put("    considerations:\n");
    for (int i = Below(3); i >= 0; --i) {
      Put("      - {range: [-1, 100], input: ",
          aimed && OneIn(2) ? Any({"target.health", "target.distance"})
                            : Any({"health", "heat", "enemy.health"}));
      Put(", curve: ", Any({"linear", "logistic", "runtime", "sine", "logit"}),
          "}\n");
    }
  }

  void Tactic(const std::string& name) {
    const bool aimed = Option(name);
    Put("    triggers: [", Condition(aimed));
    Put(", ", Condition(aimed), "]\n");
    if (aimed) Maybe(2, "pick", "target.health");
    if (OneIn(2)) return;
    Put("    modifiers:\n      fire: {when: ", Condition(), "}\n");
    Put("      duck: {weight: 2, after: ", Any({"true", "false"}), "}\n");
  }

  // A branch of a decision, or an exit.
  void Exit(std::string_view to) {
    Put("{when: ", Condition(), ", go: ", to);
    Put(Any({"", "", ", signal: alert", ", set: {note: note + 1}",
             ", set: {note: enemy.note + 1, foe: enemy}",
             ", set: {world.kills: world.kills + note}"}),
        "}");
  }

  std::string_view AnyState() {
    return Any({"idle", "choose", "enter", "s0", "s1", "s2"});
  }

  void Brain() {
    Put("brains:\n  mind:\n    start: ", AnyState(), "\n");
    Put("    exits: [{when: \"event('stun')\", go: idle}]\n    states:\n");
    Put("      idle: {job: idle, done: choose, failed: s0}\n");
    Put("      enter: {entry: island, done: choose}\n");
    Put("      choose: {decide: [");
    for (const std::string_view to : {"s0", "s1"}) {
      Exit(to);
      Put(", ");
    }
    Put("{go: s2}]}\n");
    for (int i = 0; i < 3; ++i) {
      Put("      s", i, ": {",
          Any({"job: wait, behaviors: [b0, b3]", "job: wait, tactics: sheet",
               "failed: idle, behaviors: [b1, b2, b3], tactics: [t0, t3]",
               "failed: idle, tactics: sheet",
               "failed: idle, job: seek, target: enemy",
               "failed: idle, job: help, target: event.from"}));
      if (OneIn(2)) Put(", done: ", AnyState());
      Put(", exits: [");
      Exit(AnyState());
      Put("]}\n");
    }
  }

  Random random_;
  RandomPack::Sharing pool_;
  RandomPack pack_;
};

}  // namespace

RandomPack WriteRandomPack(uint64_t seed) { return Writer(seed).Write(); }

}  // namespace wits::test
