#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_ROSTER_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_ROSTER_H_

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "client_sdk/godot/native/facts.h"
#include "client_sdk/godot/native/value_reader.h"
#include "client_sdk/godot/native/variant.h"
#include "wits/client.h"

namespace wits::godot {

// The entities of a match, and what has been said of them. Reading them here,
// all in one call, is what keeps a frame with many agents cheap.
class Roster {
 public:
  struct Entity {
    std::string archetype;
    std::string group;
    std::shared_ptr<Facts> facts;  // Not null.
    GDObjectInstanceID agent = 0;
    Variant body;
  };

  // Adds an entity, or changes it. Zero is the world, which has only facts.
  void Put(EntityId id, Entity entity);
  void Remove(EntityId id);

  // Tells `client` what changed. It may run scripts, which must not call here.
  void Send(Client& client);

  ValueReader& reader() { return reader_; }

 private:
  struct Entry {
    EntityId id = 0;
    GDObjectInstanceID body_id = 0;
    const void* body_memory = nullptr;  // Only to prefetch: it may be freed.
    size_t axes = 0;  // Of the body's position, if it has one.
    bool is_announced = false;
    std::optional<Position> sent_at;
    Entity entity;
  };

  void Unlist(const Entry& entry);
  void PrefetchAfter(size_t index) const;
  void SendPosition(Entry& entry, const std::array<Fact, 3>& axes,
                    Client& client) const;

  std::vector<Entry> entries_;
  std::unordered_map<EntityId, size_t> index_of_;
  std::vector<EntityId> removed_;
  bool ids_changed_ = false;
  ValueReader reader_;
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_ROSTER_H_
