#include "core/facts/values.h"

#include <charconv>
#include <cmath>
#include <vector>

#include "core/base/text.h"

namespace wits {

std::optional<EntityId> ToEntityId(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    // From 2^53 on, a double may already have been rounded to another id.
    if (*number >= 0 && *number < 0x1p53 && *number == std::floor(*number)) {
      return static_cast<EntityId>(*number);
    }
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    EntityId id = 0;
    const char* const end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, id);
    if (error == std::errc() && stop == end) return id;
  }
  return std::nullopt;
}

Value EntityValue(EntityId id) { return Cat(id); }

std::optional<Position> ToPosition(const Value& value) {
  if (const auto* position = std::get_if<Position>(&value)) {
    if (IsKnown(*position)) return *position;
  } else if (const auto* list = std::get_if<std::vector<EntityId>>(&value);
             list != nullptr && list->size() == 3) {
    const auto axis = [&](size_t i) { return static_cast<float>((*list)[i]); };
    return Position{axis(0), axis(1), axis(2)};
  }
  return std::nullopt;
}

bool IsStorable(const Value& value) {
  if (std::holds_alternative<Position>(value))
    return ToPosition(value).has_value();
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? std::isfinite(*number)
                           : !std::holds_alternative<Malformed>(value);
}

size_t StoredBytes(const Value& value) {
  constexpr size_t kEntryBytes = 64;
  if (const auto* text = std::get_if<std::string>(&value)) {
    return kEntryBytes + text->size();
  }
  if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    return kEntryBytes + ids->size() * sizeof(EntityId);
  }
  return kEntryBytes;
}

std::string Describe(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    return *flag ? "true" : "false";
  }
  if (const auto* number = std::get_if<double>(&value)) {
    return Cat("the number ", *number);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return Cat("the text ", Quoted(*text));
  }
  if (std::holds_alternative<std::vector<EntityId>>(value)) return "a list";
  if (const auto* at = std::get_if<Position>(&value)) {
    return Cat("the position [", (*at)[0], ", ", (*at)[1], ", ", (*at)[2], "]");
  }
  if (std::holds_alternative<Malformed>(value)) {
    return "an object, or a list of other things than ids or three numbers";
  }
  return "null";
}

}  // namespace wits
