#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_NATIVE_CLASS_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_NATIVE_CLASS_H_

#include <exception>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "client_sdk/godot/native/variant.h"

namespace wits::godot {

// Held in every call from a script, which may come from any thread.
inline std::recursive_mutex script_mutex;

// `info` says how its objects are made and freed.
void RegisterClass(const char* name, const char* parent,
                   GDExtensionClassCreationInfo5 info);

// Makes the engine's half of an object, and joins `instance` to it.
GDExtensionObjectPtr Construct(const char* name, const char* parent,
                               void* instance, bool notify);

// The method takes any arguments, so that they all come through `call`.
void RegisterMethod(const char* owner, const char* name,
                    GDExtensionClassMethodCall call);

// Offers T to scripts as a RefCounted called T::kName. Arguments are counted
// and their types checked here, and no exception reaches the engine.
template <typename T>
class NativeClass {
 public:
  static void Register() {
    RegisterClass(T::kName, "RefCounted",
                  {.is_exposed = 1,
                   .create_instance_func = Create,
                   .free_instance_func = Free});
  }

  // Parameters may be bool, int64_t, double, std::string or Variant.
  template <auto kMethod>
  static void Add(const char* name) {
    RegisterMethod(T::kName, name, Call<kMethod>);
  }

  // Null if `object` is anything else.
  static std::shared_ptr<T> Of(const Variant& object) {
    const auto found = Instances().find(object.LivingId());
    return found == Instances().end() ? nullptr : found->second->state;
  }

 private:
  struct Instance {
    GDObjectInstanceID id = 0;
    std::shared_ptr<T> state = std::make_shared<T>();
  };

  static std::unordered_map<GDObjectInstanceID, Instance*>& Instances() {
    static std::unordered_map<GDObjectInstanceID, Instance*> instances;
    return instances;
  }

  static GDExtensionObjectPtr Create(void*, GDExtensionBool notify) {
    const std::lock_guard lock(script_mutex);
    auto* instance = new Instance;  // The engine hands it to Free.
    GDExtensionObjectPtr object =
        Construct(T::kName, "RefCounted", instance, notify != 0);
    instance->id = engine->object_get_instance_id(object);
    Instances()[instance->id] = instance;
    return object;
  }

  static void Free(void*, GDExtensionClassInstancePtr pointer) {
    const std::lock_guard lock(script_mutex);
    const std::unique_ptr<Instance> instance(static_cast<Instance*>(pointer));
    Instances().erase(instance->id);
  }

  template <typename Parameter>
  static auto Read(GDExtensionConstVariantPtr pointer) {
    const auto* given = static_cast<const Variant*>(pointer);
    using Type = std::remove_cvref_t<Parameter>;
    if constexpr (std::is_same_v<Type, bool>) return given->ToBool();
    if constexpr (std::is_same_v<Type, int64_t>) return given->ToInteger();
    if constexpr (std::is_same_v<Type, double>) return given->ToNumber();
    if constexpr (std::is_same_v<Type, std::string>) return given->ToText();
    if constexpr (std::is_same_v<Type, Variant>) return given;
  }

  template <typename Result, typename... Parameters>
  static Variant Invoke(T& self, Result (T::*method)(Parameters...),
                        const GDExtensionConstVariantPtr* arguments,
                        GDExtensionInt count) {
    const auto checked = [&](const auto&... read) -> Variant {
      if (!(read && ...))
        throw std::invalid_argument("an argument has the wrong type");
      if constexpr (std::is_void_v<Result>) {
        (self.*method)(*read...);
        return {};
      } else {
        return (self.*method)(*read...);
      }
    };
    if (count != sizeof...(Parameters)) {
      throw std::invalid_argument("the number of arguments is wrong");
    }
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return checked(Read<Parameters>(arguments[kIndex])...);
    }(std::index_sequence_for<Parameters...>());
  }

  template <auto kMethod>
  static void Call(void*, GDExtensionClassInstancePtr instance,
                   const GDExtensionConstVariantPtr* arguments,
                   GDExtensionInt count, GDExtensionVariantPtr result,
                   GDExtensionCallError*) {
    const std::lock_guard lock(script_mutex);
    // A script that the method runs may drop the last reference.
    const std::shared_ptr<T> self = static_cast<Instance*>(instance)->state;
    try {
      *static_cast<Variant*>(result) = Invoke(*self, kMethod, arguments, count);
    } catch (const std::exception& error) {
      PrintError(std::string(T::kName) + ": " + error.what());
    }
  }
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_NATIVE_CLASS_H_
