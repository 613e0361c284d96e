#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_VALUE_READER_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_VALUE_READER_H_

#include <set>
#include <string>
#include <unordered_map>

#include "client_sdk/godot/native/variant.h"
#include "wits/messages.h"

namespace wits::godot {

// Turns what scripts give into what a pack reads.
class ValueReader {
 public:
  // What no fact can hold is printed as a mistake in `name`, and clears it.
  Value Read(const Variant& given, const std::string& name);

  Position InPackUnits(const Position& at) const {
    return {at[0] / unit_size, at[1] / unit_size, at[2] / unit_size};
  }

  // Prints each message once, since facts are set in every frame.
  void Complain(const std::string& message);

  float unit_size = 1;
  // The entity that each agent and each body stands for.
  std::unordered_map<GDObjectInstanceID, EntityId> ids;

 private:
  EntityId IdOf(const Variant& node, const std::string& name);

  std::set<std::string> complaints_;
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_VALUE_READER_H_
