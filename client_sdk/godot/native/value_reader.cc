#include "client_sdk/godot/native/value_reader.h"

#include <array>
#include <vector>

#include "core/base/text.h"

namespace wits::godot {
namespace {

constexpr size_t kMostComplaints = 1000;

template <typename Number, size_t kAxes>
Position PositionIn(const Variant& vector) {
  Position at{};
  for (size_t i = 0; i < kAxes; ++i) {
    at[i] = static_cast<float>(vector.As<std::array<Number, kAxes>>()[i]);
  }
  return at;
}

}  // namespace

Value ValueReader::Read(const Variant& given, const std::string& name) {
  switch (given.type()) {
    case GDEXTENSION_VARIANT_TYPE_NIL:
      return {};
    case GDEXTENSION_VARIANT_TYPE_BOOL:
      return given.As<bool>();
    case GDEXTENSION_VARIANT_TYPE_INT:
      return static_cast<double>(given.As<int64_t>());
    case GDEXTENSION_VARIANT_TYPE_FLOAT:
      return given.As<double>();
    case GDEXTENSION_VARIANT_TYPE_STRING:
    case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
      return given.ToText().value_or("");
    case GDEXTENSION_VARIANT_TYPE_VECTOR2:
      return InPackUnits(PositionIn<float, 2>(given));
    case GDEXTENSION_VARIANT_TYPE_VECTOR2I:
      return InPackUnits(PositionIn<int32_t, 2>(given));
    case GDEXTENSION_VARIANT_TYPE_VECTOR3:
      return InPackUnits(PositionIn<float, 3>(given));
    case GDEXTENSION_VARIANT_TYPE_VECTOR3I:
      return InPackUnits(PositionIn<int32_t, 3>(given));
    case GDEXTENSION_VARIANT_TYPE_OBJECT: {
      const EntityId id = IdOf(given, name);
      return id == 0 ? Value() : Value(std::to_string(id));
    }
    case GDEXTENSION_VARIANT_TYPE_ARRAY: {
      std::vector<EntityId> members;
      for (const Variant& element : given.Elements()) {
        if (const EntityId id = IdOf(element, name)) members.push_back(id);
      }
      return members;
    }
    default:
      Complain(Cat("'", name, "' cannot be a ", given.TypeName(),
                   "; a fact is a bool, a number, text, a vector, a node, an "
                   "array of nodes or null"));
      return {};
  }
}

void ValueReader::Complain(const std::string& message) {
  if (complaints_.size() < kMostComplaints &&
      complaints_.insert(message).second) {
    PrintError(message);
  }
}

EntityId ValueReader::IdOf(const Variant& node, const std::string& name) {
  if (node.type() == GDEXTENSION_VARIANT_TYPE_NIL) return 0;
  if (node.type() != GDEXTENSION_VARIANT_TYPE_OBJECT) {
    Complain(Cat("the array in '", name, "' may hold only nodes, and has a ",
                 node.TypeName()));
    return 0;
  }
  const GDObjectInstanceID instance = node.LivingId();
  if (instance == 0) return 0;
  if (const auto found = ids.find(instance); found != ids.end()) {
    return found->second;
  }
  // One that is out of the tree is nobody, as is one that was freed.
  if (node.Call("is_inside_tree").ToBool().value_or(true)) {
    Complain(Cat("'", name, "' was given a ",
                 node.Call("get_class").ToText().value_or("node"),
                 " that has no WitsAgent in this match"));
  }
  return 0;
}

}  // namespace wits::godot
