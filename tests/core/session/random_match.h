#ifndef WITS_TESTS_CORE_SESSION_RANDOM_MATCH_H_
#define WITS_TESTS_CORE_SESSION_RANDOM_MATCH_H_

#include <cstdint>
#include <map>
#include <string>

#include "core/base/random.h"
#include "core/facts/tick.h"
#include "wits/messages.h"

namespace wits::test {

// An unruly game for a RandomPack: its entities come, go, die, pause, change
// groups and report at random. It knows only what a real game would.
class RandomMatch {
 public:
  struct Entity {
    bool acts() const { return alive && !paused; }

    std::string archetype;
    std::string group;
    bool alive = true;
    bool paused = false;
    bool spawning = false;  // Has a spawn point, and is not yet alive.
    Order order;            // What it is doing; no job if nothing.
  };

  explicit RandomMatch(uint64_t seed, EntityId last_id = 30)
      : random_(seed), last_id_(last_id) {}

  Tick NextTick();
  void Obey(const Decisions& decisions);

  const std::map<EntityId, Entity>& entities() const { return entities_; }

 private:
  bool OneIn(size_t count) { return random_.Below(count) == 0; }
  EntityId AnyId();
  std::string AnyGroup();
  void Create(EntityId id, Tick& tick);
  void Stir(EntityId id, Entity& entity, Tick& tick);
  std::vector<NamedValue> SomeFacts();

  Random random_;
  EntityId last_id_;
  Seconds now_ = 0;
  std::map<EntityId, Entity> entities_;
  std::map<EntityId, std::string> requested_;  // Each with its group.
};

}  // namespace wits::test

#endif  // WITS_TESTS_CORE_SESSION_RANDOM_MATCH_H_
