#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_VARIANT_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_VARIANT_H_

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client_sdk/godot/native/engine.h"
#include "wits/messages.h"

namespace wits::godot {

// A value of Godot's, laid out as in a single-precision build: a type, and then
// the contents. Every function takes a value of any type, and gives nothing if
// it is the wrong one.
class Variant {
 public:
  Variant() = default;  // null
  Variant(const Variant& other) { engine->variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : words_(std::exchange(other.words_, {})) {}
  // The old value goes last, since freeing it may run a script.
  Variant& operator=(Variant other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Variant() {
    if (!IsPlain()) engine->variant_destroy(this);
  }

  // NOLINTBEGIN(google-explicit-constructor): so that a list of them is short.
  Variant(bool flag);
  Variant(int64_t integer);
  Variant(double number);
  Variant(const std::string& text);
  Variant(const char* text) : Variant(std::string(text)) {}
  Variant(const Position& vector3);
  // NOLINTEND(google-explicit-constructor)

  static Variant Name(std::string_view text);  // A StringName.
  static Variant Object(GDExtensionObjectPtr object);
  static Variant Bytes(std::string_view bytes);
  static Variant Array();
  static Variant Dictionary(
      std::initializer_list<std::pair<Variant, Variant>> entries = {});

  // These read the layout, since a call for each would show in a crowd's frame.
  GDExtensionVariantType type() const {
    return static_cast<GDExtensionVariantType>(
        static_cast<uint32_t>(words_[0]));
  }
  // Whether it is null, a bool or a number.
  bool IsPlain() const { return type() <= GDEXTENSION_VARIANT_TYPE_FLOAT; }
  std::optional<bool> ToBool() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_BOOL) return std::nullopt;
    return static_cast<uint8_t>(words_[1]) != 0;
  }
  std::optional<int64_t> ToInteger() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_INT) return std::nullopt;
    return static_cast<int64_t>(words_[1]);
  }
  std::optional<double> ToNumber() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_FLOAT) return ToInteger();
    return std::bit_cast<double>(words_[1]);
  }

  std::string TypeName() const;

  // What it holds, as Godot's C interface takes it. It must not be null.
  void* Contents() const;
  template <typename T>
  const T& As() const {
    return *static_cast<const T*>(Contents());
  }

  std::optional<std::string> ToText() const;  // Of a String or a StringName.
  std::optional<std::string> ToBytes() const;
  // Zero unless it is an object that has not been freed.
  GDObjectInstanceID LivingId() const;

  std::vector<Variant> Elements() const;  // Of an Array.
  std::vector<Variant> Keys() const;      // Of a Dictionary.
  Variant At(const Variant& key) const;
  void Set(const Variant& key, const Variant& value);

  // These two may run a script. `name` is what a StringName holds.
  std::optional<Variant> Property(const void* name) const {
    std::optional<Variant> value(std::in_place);
    GDExtensionBool found = 0;
    engine->variant_get_named(this, &name, &*value, &found);
    if (found == 0) value.reset();
    return value;
  }
  Variant Call(std::string_view method,
               std::initializer_list<Variant> arguments = {}) const;

 private:
  static Variant From(GDExtensionVariantType type, const void* contents);
  static Variant Make(GDExtensionVariantType type, const Variant* from);
  // Takes over a String or a StringName, each of which is one pointer.
  static Variant Adopt(GDExtensionVariantType type, void* text);

  std::array<uint64_t, 3> words_{};
};

// One of the engine's own methods. `hash` is that of its signature, from
// `godot --dump-extension-api`; later versions go on answering to it.
GDExtensionMethodBindPtr FindMethod(std::string_view owner,
                                    std::string_view name, int64_t hash);

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_VARIANT_H_
