#include "proto/fields.h"

#include <algorithm>
#include <optional>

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

Value DecodeSet(const google::protobuf::ListValue& list) {
  std::vector<EntityId> ids;
  ids.reserve(list.values_size());
  for (const ValueMessage& item : list.values()) {
    const std::optional<EntityId> id = IdIn(item);
    if (!id) return Malformed{};
    ids.push_back(*id);
  }
  return ids;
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
    value = DecodeSet(message.list_value());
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

void Decode(const google::protobuf::Struct& message,
            std::vector<NamedValue>& values) {
  DecodeSorted(message, values);
  Normalize(values);
}

}  // namespace wits
