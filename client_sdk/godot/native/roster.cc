#include "client_sdk/godot/native/roster.h"

#include <array>
#include <utility>

namespace wits::godot {
namespace {

// Asks the engine and not the object, whose script could answer for it.
bool IsA(GDExtensionObjectPtr object, std::string_view class_name) {
  void* tag =
      engine->classdb_get_class_tag(Variant::Name(class_name).Contents());
  return object != nullptr && tag != nullptr &&
         engine->object_cast_to(object, tag) != nullptr;
}

size_t AxesOf(GDObjectInstanceID body) {
  GDExtensionObjectPtr object = engine->object_get_instance_from_id(body);
  return IsA(object, "Node2D") ? 2 : IsA(object, "Node3D") ? 3 : 0;
}

Position GlobalPosition(GDExtensionObjectPtr body, size_t axes) {
  static const auto in_2d =
      FindMethod("Node2D", "get_global_position", 3341600327);
  static const auto in_3d =
      FindMethod("Node3D", "get_global_position", 3360562783);
  Position at{};
  engine->object_method_bind_ptrcall(axes == 2 ? in_2d : in_3d, body, nullptr,
                                     at.data());
  return at;
}

[[gnu::always_inline]] inline void Prefetch(const void* first, size_t bytes) {
  constexpr size_t kCacheLine = 64;
  for (size_t offset = 0; offset < bytes; offset += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(first) + offset);
  }
}

}  // namespace

void Roster::Put(EntityId id, Entity entity) {
  const auto [place, is_new] = index_of_.try_emplace(id, entries_.size());
  Entry& entry = is_new ? entries_.emplace_back() : entries_[place->second];
  Unlist(entry);
  if (entity.facts != entry.entity.facts) entity.facts->ForgetSent();
  const GDObjectInstanceID body = entity.body.LivingId();
  entry = {.id = id,
           .body_id = body,
           .body_memory = engine->object_get_instance_from_id(body),
           .axes = AxesOf(body),
           .entity = std::move(entity)};
  reader_.ids[body] = id;
  reader_.ids[entry.entity.agent] = id;
}

void Roster::Remove(EntityId id) {
  removed_.push_back(id);
  const auto place = index_of_.extract(id);
  if (!place) return;
  Entry& entry = entries_[place.mapped()];
  Unlist(entry);
  if (&entry != &entries_.back()) {
    std::swap(entry, entries_.back());
    index_of_[entry.id] = place.mapped();
  }
  entries_.pop_back();
}

// A body and its facts are scattered, and the game's frame has pushed them out
// of the cache. GCC would drop a call that only prefetches.
[[gnu::always_inline]] inline void Roster::PrefetchAfter(size_t index) const {
  constexpr size_t kAhead = 2;
  constexpr size_t kBodyBytes = 1280;  // About a Node2D or a Node3D.
  if (index + 2 * kAhead >= entries_.size()) return;
  __builtin_prefetch(entries_[index + 2 * kAhead].entity.facts.get());
  const Entry& next = entries_[index + kAhead];
  const auto facts = next.entity.facts->memory();
  Prefetch(facts.data(), facts.size());
  if (next.body_memory != nullptr) Prefetch(next.body_memory, kBodyBytes);
}

void Roster::Send(Client& client) {
  for (const EntityId id : std::exchange(removed_, {})) client.Remove(id);
  const std::array axes = {client.FactNamed("x"), client.FactNamed("y"),
                           client.FactNamed("z")};
  const bool ids_changed = std::exchange(ids_changed_, false);
  for (size_t i = 0; i < entries_.size(); ++i) {
    PrefetchAfter(i);
    Entry& entry = entries_[i];
    const EntityId id = entry.id;
    const Entity& entity = entry.entity;
    if (id != 0 && !std::exchange(entry.is_announced, true)) {
      client.AddEntity(id, entity.archetype);
      client.SetGroup(id, entity.group);
    }
    SendPosition(entry, axes, client);
    entity.facts->Send(id, entity.body, ids_changed, reader_, client);
  }
}

void Roster::Unlist(const Entry& entry) {
  ids_changed_ = true;
  for (const GDObjectInstanceID node : {entry.body_id, entry.entity.agent}) {
    const auto found = reader_.ids.find(node);
    if (found != reader_.ids.end() && found->second == entry.id) {
      reader_.ids.erase(found);
    }
  }
}

void Roster::SendPosition(Entry& entry, const std::array<Fact, 3>& axes,
                          Client& client) const {
  if (entry.axes == 0) return;
  GDExtensionObjectPtr body =
      engine->object_get_instance_from_id(entry.body_id);
  if (body == nullptr) return;
  const Position at = reader_.InPackUnits(GlobalPosition(body, entry.axes));
  if (at == entry.sent_at) return;
  for (size_t i = 0; i < entry.axes; ++i)
    client.SetNumber(entry.id, axes[i], at[i]);
  entry.sent_at = at;
}

}  // namespace wits::godot
