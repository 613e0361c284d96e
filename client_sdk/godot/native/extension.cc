// What Godot calls when it loads the library.
#include "client_sdk/godot/native/compiled_pack.h"
#include "client_sdk/godot/native/facts.h"
#include "client_sdk/godot/native/link.h"
#include "client_sdk/godot/native/native_class.h"

namespace wits::godot {
namespace {

constexpr const char* kEditorHook = "WitsEditorHook";

void RegisterClasses() {
  using PackClass = NativeClass<CompiledPack>;
  PackClass::Register();
  PackClass::Add<&CompiledPack::Compile>("compile");

  using FactsClass = NativeClass<Facts>;
  FactsClass::Register();
  FactsClass::Add<&Facts::Set>("write");
  FactsClass::Add<&Facts::Get>("read");
  FactsClass::Add<&Facts::Follow>("follow");

  using LinkClass = NativeClass<Link>;
  LinkClass::Register();
  LinkClass::Add<&Link::Open>("open");
  LinkClass::Add<&Link::Close>("close");
  LinkClass::Add<&Link::Reload>("reload");
  LinkClass::Add<&Link::Put>("put");
  LinkClass::Add<&Link::Remove>("remove");
  LinkClass::Add<&Link::Sense>("sense");
  LinkClass::Add<&Link::AddEvent>("add_event");
  LinkClass::Add<&Link::AddReport>("add_report");
  LinkClass::Add<&Link::AddContext>("add_context");
  LinkClass::Add<&Link::RequestSpawn>("request_spawn");
  LinkClass::Add<&Link::Explain>("explain");
  LinkClass::Add<&Link::Submit>("submit");
  LinkClass::Add<&Link::TakeAnswers>("take_answers");
  LinkClass::Add<&Link::Checkpoint>("checkpoint");
  LinkClass::Add<&Link::State>("state");
  LinkClass::Add<&Link::Status>("status");
}

// An editor plug-in that a library adds is always on. This one only starts the
// real one, so that nobody exports a game without its packs for lack of a tick
// in the project's settings.
void RegisterEditorHook() {
  const auto create = [](void*, GDExtensionBool notify) {
    auto* self = new GDExtensionObjectPtr();
    return *self = Construct(kEditorHook, "EditorPlugin", self, notify != 0);
  };
  const auto free = [](void*, GDExtensionClassInstancePtr self) {
    delete static_cast<GDExtensionObjectPtr*>(self);
  };
  const auto notified = [](GDExtensionClassInstancePtr self, int32_t what,
                           GDExtensionBool) {
    constexpr int32_t kReady = 13;
    if (what != kReady) return;
    const Variant loader = Variant::Object(engine->global_get_singleton(
        Variant::Name("ResourceLoader").Contents()));
    const Variant script =
        loader.Call("load", {"res://addons/wits/editor/plugin.gd"});
    Variant::Object(*static_cast<GDExtensionObjectPtr*>(self))
        .Call("add_child", {script.Call("new")});
  };
  RegisterClass(kEditorHook, "EditorPlugin",
                {.is_exposed = 1,
                 .notification_func = notified,
                 .create_instance_func = create,
                 .free_instance_func = free});
  engine->editor_add_plugin(Variant::Name(kEditorHook).Contents());
}

void Unregister(const char* name) {
  engine->classdb_unregister_extension_class(engine->library,
                                             Variant::Name(name).Contents());
}

void Initialize(void*, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) RegisterClasses();
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) RegisterEditorHook();
}

void Deinitialize(void*, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    engine->editor_remove_plugin(Variant::Name(kEditorHook).Contents());
    Unregister(kEditorHook);
  } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    for (const char* name : {Link::kName, Facts::kName, CompiledPack::kName}) {
      Unregister(name);
    }
  }
}

}  // namespace
}  // namespace wits::godot

// NOLINTNEXTLINE(readability-identifier-naming): wits.gdextension names it.
extern "C" [[gnu::visibility("default")]] GDExtensionBool wits_godot_init(
    GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
    GDExtensionInitialization* initialization) {
  namespace godot = wits::godot;
  static godot::Engine functions{find, library};
  functions.library = library;  // The editor may load it a second time.
  godot::engine = &functions;
  *initialization = {
      .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
      .initialize = godot::Initialize,
      .deinitialize = godot::Deinitialize};
  return 1;
}
