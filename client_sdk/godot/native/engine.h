#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_ENGINE_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_ENGINE_H_

#include <gdextension_interface.h>

#include <string>

namespace wits::godot {

// The functions of Godot's C interface that the add-on uses.
struct Engine {
  GDExtensionInterfaceGetProcAddress find;
  GDExtensionClassLibraryPtr library;

  // The member's name is the function's.
#define WITS_IMPORT(Type, name)     \
  GDExtensionInterface##Type name = \
      reinterpret_cast<GDExtensionInterface##Type>(find(#name))
  WITS_IMPORT(ClassdbConstructObject2, classdb_construct_object2);
  WITS_IMPORT(ClassdbGetClassTag, classdb_get_class_tag);
  WITS_IMPORT(ClassdbGetMethodBind, classdb_get_method_bind);
  WITS_IMPORT(ClassdbRegisterExtensionClass5,
              classdb_register_extension_class5);
  WITS_IMPORT(ClassdbRegisterExtensionClassMethod,
              classdb_register_extension_class_method);
  WITS_IMPORT(ClassdbUnregisterExtensionClass,
              classdb_unregister_extension_class);
  WITS_IMPORT(EditorAddPlugin, editor_add_plugin);
  WITS_IMPORT(EditorRemovePlugin, editor_remove_plugin);
  WITS_IMPORT(GetVariantFromTypeConstructor, get_variant_from_type_constructor);
  WITS_IMPORT(GlobalGetSingleton, global_get_singleton);
  WITS_IMPORT(ObjectCastTo, object_cast_to);
  WITS_IMPORT(ObjectGetInstanceFromId, object_get_instance_from_id);
  WITS_IMPORT(ObjectGetInstanceId, object_get_instance_id);
  WITS_IMPORT(ObjectMethodBindPtrcall, object_method_bind_ptrcall);
  WITS_IMPORT(ObjectSetInstance, object_set_instance);
  WITS_IMPORT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index);
  WITS_IMPORT(PackedByteArrayOperatorIndexConst,
              packed_byte_array_operator_index_const);
  WITS_IMPORT(PrintError, print_error);
  WITS_IMPORT(PrintWarning, print_warning);
  WITS_IMPORT(StringNameNewWithUtf8CharsAndLen,
              string_name_new_with_utf8_chars_and_len);
  WITS_IMPORT(StringNewWithUtf8CharsAndLen2,
              string_new_with_utf8_chars_and_len2);
  WITS_IMPORT(StringToUtf8Chars, string_to_utf8_chars);
  WITS_IMPORT(VariantCall, variant_call);
  WITS_IMPORT(VariantConstruct, variant_construct);
  WITS_IMPORT(VariantDestroy, variant_destroy);
  WITS_IMPORT(VariantGet, variant_get);
  WITS_IMPORT(VariantGetNamed, variant_get_named);
  WITS_IMPORT(VariantGetObjectInstanceId, variant_get_object_instance_id);
  WITS_IMPORT(VariantGetPtrDestructor, variant_get_ptr_destructor);
  WITS_IMPORT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter);
  WITS_IMPORT(VariantGetTypeName, variant_get_type_name);
  WITS_IMPORT(VariantNewCopy, variant_new_copy);
  WITS_IMPORT(VariantSet, variant_set);
#undef WITS_IMPORT
};

// Set when Godot loads the library.
inline const Engine* engine = nullptr;

// To Godot's output, as a mistake in the game's use of the add-on.
inline void PrintError(const std::string& message) {
  engine->print_error(message.c_str(), "Wits", "res://addons/wits", 0, 0);
}

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_ENGINE_H_
