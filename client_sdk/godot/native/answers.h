#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_ANSWERS_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_ANSWERS_H_

#include <vector>

#include "client_sdk/godot/native/variant.h"
#include "wits/client.h"

namespace wits::godot {

// Appends to the Array `answers` a Dictionary for each spawn, order, line,
// notice and explanation, in that order. Each has its `kind` and an `id`.
// They hold no objects, so they can be saved as they are.
void AppendAnswers(const Decisions& decisions,
                   const std::vector<Explained>& explanations, float unit_size,
                   Variant& answers);

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_ANSWERS_H_
