#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_COMPILED_PACK_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_COMPILED_PACK_H_

#include <string>

#include "client_sdk/godot/native/variant.h"
#include "wits/embedded.h"

namespace wits::godot {

// A pack that scripts compile, to give to a Link.
class CompiledPack {
 public:
  static constexpr const char* kName = "WitsPack";

  // `files` holds bytes by path. Returns the errors, as lines of text that
  // start with `folder`. With `print`, those and the warnings also go to
  // Godot's output, each at its file and line.
  std::string Compile(const Variant& files, const std::string& folder,
                      bool print);

  const EmbeddedPack& pack() const { return pack_; }

 private:
  EmbeddedPack pack_;
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_COMPILED_PACK_H_
