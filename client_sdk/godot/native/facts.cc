#include "client_sdk/godot/native/facts.h"

#include <stdexcept>
#include <utility>

#include "core/base/text.h"

namespace wits::godot {
namespace {

constexpr size_t kMostFacts = 8192;  // A pack's own, and the match's max_keys.

bool NamesNodes(const Variant& value) {
  return value.type() == GDEXTENSION_VARIANT_TYPE_OBJECT ||
         value.type() == GDEXTENSION_VARIANT_TYPE_ARRAY;
}

}  // namespace

void Facts::Slot::Store(Variant given) {
  is_due |= !given.IsPlain() || given.type() != value.type() ||
            given.ToNumber() != value.ToNumber() ||
            given.ToBool() != value.ToBool();
  value = std::move(given);
}

void Facts::Set(const Variant& name, const Variant& value) {
  Slot& slot = FindOrAdd(name);
  slot.is_due |=
      !slot.has_fact;  // Even a null, since a loaded match has facts.
  slot.Store(value.type() == GDEXTENSION_VARIANT_TYPE_ARRAY
                 ? value.Call("duplicate")
                 : value);
}

Variant Facts::Get(const Variant& name) {
  const Slot* slot = Find(name);
  return slot != nullptr ? slot->value : Variant();
}

void Facts::Follow(const Variant& names) {
  for (Slot& slot : slots_) slot.is_followed = false;
  for (const Variant& name : names.Elements()) {
    FindOrAdd(name).is_followed = true;
  }
}

void Facts::ForgetSent() {
  for (Slot& slot : slots_) {
    slot.is_due |= slot.has_fact;
    slot.has_fact = slot.has_sent = false;
  }
}

void Facts::Send(EntityId id, const Variant& body, bool ids_changed,
                 ValueReader& reader, Client& client) {
  for (size_t i = 0, count = slots_.size(); i < count; ++i) {
    if (slots_[i].is_followed) {
      std::optional<Variant> value = body.Property(slots_[i].name);
      if (!value) {
        reader.Complain(Cat("body_facts names '", slots_[i].details->text,
                            "', which is no property of the agent's parent"));
        continue;
      }
      slots_[i].is_due |= !slots_[i].has_fact;
      slots_[i].Store(*std::move(value));
    }
    if (std::exchange(slots_[i].is_due, false) ||
        (ids_changed && NamesNodes(slots_[i].value))) {
      SendSlot(i, id, reader, client);
    }
  }
}

void Facts::SendSlot(size_t index, EntityId id, ValueReader& reader,
                     Client& client) {
  Slot& slot = slots_[index];
  Details& details = *slot.details;
  if (!std::exchange(slot.has_fact, true)) {
    slot.fact = client.FactNamed(details.text);
  }
  const Fact fact = slot.fact;
  const bool has_sent = std::exchange(slot.has_sent, false);
  if (id != 0) {
    if (const auto number = slot.value.ToNumber()) {
      return client.SetNumber(id, fact, static_cast<float>(*number));
    }
    if (const auto flag = slot.value.ToBool()) {
      return client.SetBool(id, fact, *flag);
    }
  }
  slot.has_sent = true;
  // Asking about a node may run a script, which may set this very fact.
  Value value = reader.Read(Variant(slot.value), details.text);
  if (has_sent && value == details.sent) return;
  details.sent = value;
  if (id == 0) return client.SetWorld(fact, std::move(value));
  client.SetValue(id, fact, std::move(value));
}

Facts::Slot* Facts::Find(const Variant& name) {
  if (name.type() != GDEXTENSION_VARIANT_TYPE_STRING_NAME) {
    throw std::invalid_argument("a fact's name must be a StringName");
  }
  const void* held = name.As<void*>();
  for (Slot& slot : slots_) {
    if (slot.name == held) return &slot;
  }
  return nullptr;
}

Facts::Slot& Facts::FindOrAdd(const Variant& name) {
  if (Slot* slot = Find(name)) return *slot;
  if (slots_.size() == kMostFacts) {
    throw std::length_error(Cat("an agent may have ", kMostFacts, " facts"));
  }
  return slots_.emplace_back(Slot{.name = name.As<void*>(),
                                  .details = std::make_unique<Details>(Details{
                                      name, name.ToText().value_or("")})});
}

}  // namespace wits::godot
