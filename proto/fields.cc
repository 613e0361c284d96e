#include "proto/fields.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/base/exact_math.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/facts/normal_form.h"
#include "core/facts/values.h"
#include "proto/codec.h"

namespace wits {
namespace {

using ValueMessage = google::protobuf::Value;

std::optional<EntityId> IdIn(const ValueMessage& item) {
  if (item.has_number_value()) return ToEntityId(item.number_value());
  if (item.has_string_value()) return ToEntityId(item.string_value());
  return std::nullopt;
}

// What a float cannot hold becomes infinite, and so a notice.
float ToAxis(double number) {
  return std::abs(number) < 0x1.ffffffp127
             ? Narrow(number)
             : std::numeric_limits<float>::infinity();
}

std::optional<Position> PositionIn(const google::protobuf::ListValue& list) {
  if (list.values_size() != 3 ||
      !std::ranges::all_of(list.values(), &ValueMessage::has_number_value)) {
    return std::nullopt;
  }
  const auto axis = [&](int i) {
    return ToAxis(list.values(i).number_value());
  };
  return Position{axis(0), axis(1), axis(2)};
}

// As an id, -0 would lose its sign.
bool CouldBeId(const ValueMessage& number) {
  return IdIn(number) && !std::signbit(number.number_value());
}

Value DecodeList(const google::protobuf::ListValue& list) {
  if (const std::optional<Position> position = PositionIn(list);
      position && !std::ranges::all_of(list.values(), CouldBeId)) {
    return *position;
  }
  std::vector<EntityId> ids;
  ids.reserve(list.values_size());
  for (const ValueMessage& item : list.values()) {
    const std::optional<EntityId> id = IdIn(item);
    if (!id) return Malformed{};
    ids.push_back(*id);
  }
  return ids;
}

// A very few floats do not come back from their shortest text as a double.
double Shortened(double axis) {
  const double shortest = Widen(Narrow(axis));
  return Narrow(shortest) == axis ? shortest : axis;
}

}  // namespace

void Encode(const std::string& text, std::string& field) {
  if (IsAscii(text)) {
    field = text;
  } else {
    field = ToUtf8(text).value_or("");
  }
}

void Encode(const Value& value, ValueMessage& message) {
  if (const auto* number = std::get_if<double>(&value)) {
    message.set_number_value(*number);
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    message.set_bool_value(*flag);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    Encode(*text, *message.mutable_string_value());
  } else if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    google::protobuf::ListValue& list = *message.mutable_list_value();
    list.Clear();
    for (const EntityId id : *ids) list.add_values()->set_string_value(Cat(id));
  } else if (const auto* position = std::get_if<Position>(&value)) {
    google::protobuf::ListValue& list = *message.mutable_list_value();
    list.Clear();
    for (const float axis : *position)
      list.add_values()->set_number_value(axis);
  } else if (std::holds_alternative<Malformed>(value)) {
    message.mutable_struct_value();
  } else {
    message.set_null_value(google::protobuf::NULL_VALUE);
  }
}

void Decode(const ValueMessage& message, Value& value) {
  if (message.has_number_value()) {
    value = message.number_value();
  } else if (message.has_bool_value()) {
    value = message.bool_value();
  } else if (message.has_string_value()) {
    value = message.string_value();
  } else if (message.has_list_value()) {
    value = DecodeList(message.list_value());
  } else if (message.has_struct_value()) {
    value = Malformed{};
  } else {
    value = std::monostate{};
  }
}

void Encode(const std::vector<NamedValue>& values,
            google::protobuf::Struct& message) {
  std::string key;
  for (const auto& [name, value] : values) {
    Encode(name, key);
    Encode(value, (*message.mutable_fields())[key]);
  }
}

void DecodeSorted(const google::protobuf::Struct& message,
                  std::vector<NamedValue>& values) {
  values.resize(message.fields().size());
  auto next = values.begin();
  for (const auto& field : message.fields()) {
    next->name = field.first;
    Decode(field.second, next->value);
    ++next;
  }
  std::ranges::sort(values, {}, &NamedValue::name);
}

void EncodeParams(const std::vector<NamedValue>& params,
                  google::protobuf::Struct& message) {
  Encode(params, message);
  for (auto& field : *message.mutable_fields()) {
    if (!PositionIn(field.second.list_value())) continue;
    for (auto& axis : *field.second.mutable_list_value()->mutable_values()) {
      axis.set_number_value(Shortened(axis.number_value()));
    }
  }
}

void DecodeParams(const google::protobuf::Struct& message,
                  std::vector<NamedValue>& params) {
  DecodeSorted(message, params);
  for (auto& [name, value] : params) {
    if (!std::holds_alternative<std::vector<EntityId>>(value)) continue;
    const auto position = PositionIn(message.fields().at(name).list_value());
    if (position) value = *position;
  }
}

void Decode(const google::protobuf::Struct& message,
            std::vector<NamedValue>& values) {
  DecodeSorted(message, values);
  Normalize(values);
}

}  // namespace wits
