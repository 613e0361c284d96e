#include "client_sdk/godot/native/variant.h"

#include <cstring>
#include <new>

namespace wits::godot {

Variant::Variant(bool flag)
    : Variant(From(GDEXTENSION_VARIANT_TYPE_BOOL, &flag)) {}
Variant::Variant(int64_t integer)
    : Variant(From(GDEXTENSION_VARIANT_TYPE_INT, &integer)) {}
Variant::Variant(double number)
    : Variant(From(GDEXTENSION_VARIANT_TYPE_FLOAT, &number)) {}
Variant::Variant(const Position& vector3)
    : Variant(From(GDEXTENSION_VARIANT_TYPE_VECTOR3, &vector3)) {}

Variant::Variant(const std::string& text) {
  void* string = nullptr;
  engine->string_new_with_utf8_chars_and_len2(&string, text.data(),
                                              std::ssize(text));
  *this = Adopt(GDEXTENSION_VARIANT_TYPE_STRING, string);
}

Variant Variant::Name(std::string_view text) {
  void* name = nullptr;
  engine->string_name_new_with_utf8_chars_and_len(&name, text.data(),
                                                  std::ssize(text));
  return Adopt(GDEXTENSION_VARIANT_TYPE_STRING_NAME, name);
}

Variant Variant::Object(GDExtensionObjectPtr object) {
  return From(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

Variant Variant::Bytes(std::string_view bytes) {
  Variant array = Make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, nullptr);
  if (bytes.empty()) return array;
  const auto size = static_cast<int64_t>(bytes.size());
  if (array.Call("resize", {size}).ToInteger() != 0) throw std::bad_alloc();
  std::memcpy(engine->packed_byte_array_operator_index(array.Contents(), 0),
              bytes.data(), bytes.size());
  return array;
}

Variant Variant::Array() {
  return Make(GDEXTENSION_VARIANT_TYPE_ARRAY, nullptr);
}

Variant Variant::Dictionary(
    std::initializer_list<std::pair<Variant, Variant>> entries) {
  Variant dictionary = Make(GDEXTENSION_VARIANT_TYPE_DICTIONARY, nullptr);
  for (const auto& [key, value] : entries) dictionary.Set(key, value);
  return dictionary;
}

std::string Variant::TypeName() const {
  void* name = nullptr;
  engine->variant_get_type_name(type(), &name);
  return Adopt(GDEXTENSION_VARIANT_TYPE_STRING, name).ToText().value_or("");
}

void* Variant::Contents() const {
  return engine->variant_get_ptr_internal_getter(type())(
      const_cast<Variant*>(this));
}

std::optional<std::string> Variant::ToText() const {
  if (type() == GDEXTENSION_VARIANT_TYPE_STRING_NAME) {
    return Make(GDEXTENSION_VARIANT_TYPE_STRING, this).ToText();
  }
  if (type() != GDEXTENSION_VARIANT_TYPE_STRING) return std::nullopt;
  std::string text(engine->string_to_utf8_chars(Contents(), nullptr, 0), '\0');
  engine->string_to_utf8_chars(Contents(), text.data(), std::ssize(text));
  return text;
}

std::optional<std::string> Variant::ToBytes() const {
  if (type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) return std::nullopt;
  const int64_t size = Call("size").ToInteger().value_or(0);
  if (size == 0) return "";
  const uint8_t* first =
      engine->packed_byte_array_operator_index_const(Contents(), 0);
  return std::string(first, first + size);
}

GDObjectInstanceID Variant::LivingId() const {
  if (type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return 0;
  const GDObjectInstanceID id = engine->variant_get_object_instance_id(this);
  return engine->object_get_instance_from_id(id) != nullptr ? id : 0;
}

std::vector<Variant> Variant::Elements() const {
  if (type() != GDEXTENSION_VARIANT_TYPE_ARRAY) return {};
  std::vector<Variant> elements(Call("size").ToInteger().value_or(0));
  for (int64_t i = 0; Variant & element : elements) element = At(i++);
  return elements;
}

std::vector<Variant> Variant::Keys() const {
  if (type() != GDEXTENSION_VARIANT_TYPE_DICTIONARY) return {};
  return Call("keys").Elements();
}

Variant Variant::At(const Variant& key) const {
  Variant value;
  if (type() != GDEXTENSION_VARIANT_TYPE_DICTIONARY &&
      type() != GDEXTENSION_VARIANT_TYPE_ARRAY) {
    return value;
  }
  GDExtensionBool found = 0;
  engine->variant_get(this, &key, &value, &found);
  return found != 0 ? std::move(value) : Variant();
}

void Variant::Set(const Variant& key, const Variant& value) {
  GDExtensionBool done = 0;
  engine->variant_set(this, &key, &value, &done);
}

Variant Variant::Call(std::string_view method,
                      std::initializer_list<Variant> arguments) const {
  Variant result;
  // An exported game would call a freed object without looking.
  if (type() == GDEXTENSION_VARIANT_TYPE_OBJECT && LivingId() == 0)
    return result;
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Variant& argument : arguments) pointers.push_back(&argument);
  GDExtensionCallError error{};
  engine->variant_call(const_cast<Variant*>(this), Name(method).Contents(),
                       pointers.data(), std::ssize(pointers), &result, &error);
  return result;
}

Variant Variant::From(GDExtensionVariantType type, const void* contents) {
  Variant made;
  engine->get_variant_from_type_constructor(type)(&made,
                                                  const_cast<void*>(contents));
  return made;
}

Variant Variant::Make(GDExtensionVariantType type, const Variant* from) {
  Variant made;
  const GDExtensionConstVariantPtr argument = from;
  GDExtensionCallError error{};
  engine->variant_construct(type, &made, &argument, from != nullptr ? 1 : 0,
                            &error);
  return made;
}

Variant Variant::Adopt(GDExtensionVariantType type, void* text) {
  Variant made = From(type, &text);
  engine->variant_get_ptr_destructor(type)(&text);
  return made;
}

GDExtensionMethodBindPtr FindMethod(std::string_view owner,
                                    std::string_view name, int64_t hash) {
  return engine->classdb_get_method_bind(Variant::Name(owner).Contents(),
                                         Variant::Name(name).Contents(), hash);
}

}  // namespace wits::godot
