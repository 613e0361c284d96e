#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_FACTS_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_FACTS_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "client_sdk/godot/native/value_reader.h"
#include "client_sdk/godot/native/variant.h"
#include "wits/client.h"

namespace wits::godot {

// The facts of one agent, or of the world. They are kept as the script gave
// them until a tick is sent, so they may name nodes that join later, and they
// outlast any one match.
class Facts {
 public:
  static constexpr const char* kName = "WitsFacts";

  // Names are StringNames.
  void Set(const Variant& name, const Variant& value);
  Variant Get(const Variant& name);

  // Has these facts, and no others, read from the body's properties.
  void Follow(const Variant& names);

  // Makes the next Send say everything, as a new client needs.
  void ForgetSent();

  // Says what changed. `id` is zero for the world. With `ids_changed`, nodes
  // are looked up again. Reading a property of `body` may run a script.
  void Send(EntityId id, const Variant& body, bool ids_changed,
            ValueReader& reader, Client& client);

  // What Send will read.
  std::span<const std::byte> memory() const {
    return std::as_bytes(std::span(slots_));
  }

 private:
  // What a bool or a number can be sent without.
  struct Details {
    Variant name;
    std::string text;  // Of the name.
    Value sent;
  };

  // Small, since reading a crowd's facts mostly waits for memory.
  struct Slot {
    const void* name = nullptr;  // Equal StringNames hold one pointer.
    bool is_due = false;
    bool is_followed = false;
    bool has_fact = false;
    bool has_sent = false;  // Whether the client's value is `details->sent`.
    Fact fact;
    Variant value;
    std::unique_ptr<Details> details;

    void Store(Variant given);
  };

  Slot* Find(const Variant& name);
  Slot& FindOrAdd(const Variant& name);
  void SendSlot(size_t index, EntityId id, ValueReader& reader, Client& client);

  // Any script that runs may add to it, which moves the rest.
  std::vector<Slot> slots_;
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_FACTS_H_
