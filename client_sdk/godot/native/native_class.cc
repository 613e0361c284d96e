#include "client_sdk/godot/native/native_class.h"

namespace wits::godot {

void RegisterClass(const char* name, const char* parent,
                   GDExtensionClassCreationInfo5 info) {
  engine->classdb_register_extension_class5(
      engine->library, Variant::Name(name).Contents(),
      Variant::Name(parent).Contents(), &info);
}

GDExtensionObjectPtr Construct(const char* name, const char* parent,
                               void* instance, bool notify) {
  GDExtensionObjectPtr object =
      engine->classdb_construct_object2(Variant::Name(parent).Contents());
  engine->object_set_instance(object, Variant::Name(name).Contents(), instance);
  if (notify) {
    static const auto notification =
        FindMethod("Object", "notification", 4023243586);
    const int64_t post_initialize = 0;
    const bool reversed = false;
    const std::array<const void*, 2> arguments = {&post_initialize, &reversed};
    engine->object_method_bind_ptrcall(notification, object, arguments.data(),
                                       nullptr);
  }
  return object;
}

void RegisterMethod(const char* owner, const char* name,
                    GDExtensionClassMethodCall call) {
  constexpr uint32_t kNilIsVariant = 1 << 17;  // A PropertyUsageFlags.
  const Variant method_name = Variant::Name(name);
  const Variant no_name = Variant::Name("");
  const Variant no_hint = "";
  GDExtensionPropertyInfo any = {.name = no_name.Contents(),
                                 .class_name = no_name.Contents(),
                                 .hint_string = no_hint.Contents(),
                                 .usage = kNilIsVariant};
  const GDExtensionClassMethodInfo method = {
      .name = method_name.Contents(),
      .call_func = call,
      .method_flags =
          GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = 1,
      .return_value_info = &any};
  engine->classdb_register_extension_class_method(
      engine->library, Variant::Name(owner).Contents(), &method);
}

}  // namespace wits::godot
