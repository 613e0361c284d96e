#ifndef WITS_CORE_FACTS_VALUES_H_
#define WITS_CORE_FACTS_VALUES_H_

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>

#include "wits/messages.h"

namespace wits {

// The entity that a whole number or a decimal string names.
std::optional<EntityId> ToEntityId(const Value& value);

// An entity as a value that keeps all 64 bits.
Value EntityValue(EntityId id);

inline bool IsKnown(const Position& at) {
  return std::isfinite(at[0]) && std::isfinite(at[1]) && std::isfinite(at[2]);
}

// A position, or a list of three whole numbers. Nothing unless it is finite.
std::optional<Position> ToPosition(const Value& value);

// False for what no pack could take: NaN, an infinity, or Malformed.
bool IsStorable(const Value& value);

// An estimate of the memory that a stored value takes.
size_t StoredBytes(const Value& value);

// For a message: "true", "the number 3", "the text 'leg'".
std::string Describe(const Value& value);

}  // namespace wits

#endif  // WITS_CORE_FACTS_VALUES_H_
