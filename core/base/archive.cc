#include "core/base/archive.h"

#include <cmath>
#include <limits>
#include <vector>

namespace wits {
namespace {

enum Tag : uint8_t {
  kNull = 0,
  kFalse = 1,
  kTrue = 2,
  kFloat = ArchiveWriter::kFloatTag,
  kDouble = 4,
  kText = 5,
  kIds = 6,
  kPosition = 7,
};

bool FitsFloat(double number) {
  return std::abs(number) <= std::numeric_limits<float>::max() &&
         static_cast<float>(number) == number;
}

}  // namespace

void ArchiveWriter::PutValue(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    Put<uint8_t>(*flag ? kTrue : kFalse);
  } else if (const auto* number = std::get_if<double>(&value)) {
    if (FitsFloat(*number)) {
      PutNumber(static_cast<float>(*number));
    } else {
      Put<uint8_t>(kDouble);
      Put<double>(*number);
    }
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    Put<uint8_t>(kText);
    PutText(*text);
  } else if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    Put<uint8_t>(kIds);
    PutCount(ids->size());
    for (const EntityId id : *ids) Put<uint64_t>(id);
  } else if (const auto* position = std::get_if<Position>(&value)) {
    Put<uint8_t>(kPosition);
    PutPosition(*position);
  } else {
    Put<uint8_t>(kNull);
  }
}

void ArchiveWriter::PutNamedValues(std::span<const NamedValue> values) {
  PutCount(values.size());
  for (const auto& [name, value] : values) {
    PutText(name);
    PutValue(value);
  }
}

std::vector<NamedValue> ArchiveReader::GetNamedValues() {
  std::vector<NamedValue> values;
  for (size_t n = GetCount(); n > 0 && ok_; --n)
    values.push_back({std::string(GetText()), GetValue()});
  return values;
}

size_t ArchiveReader::GetCount() {
  const size_t count = Get<uint32_t>();
  if (count > rest_.size()) Fail();
  return ok_ ? count : 0;
}

double ArchiveReader::GetTime() {
  const auto time = Get<double>();
  if (std::isnan(time)) Fail();
  return ok_ ? time : 0;
}

Position ArchiveReader::GetPosition() {
  const Position position = {Get<float>(), Get<float>(), Get<float>()};
  for (const float axis : position) {
    if (!std::isfinite(axis)) Fail();
  }
  return ok_ ? position : Position();
}

Value ArchiveReader::GetValue() {
  switch (Get<uint8_t>()) {
    case kNull:
      return {};
    case kFalse:
      return false;
    case kTrue:
      return true;
    case kFloat:
      return double{Get<float>()};
    case kDouble:
      return Get<double>();
    case kText:
      return std::string(GetText());
    case kIds: {
      std::vector<EntityId> ids;
      for (size_t n = GetCount(); n > 0 && ok_; --n) {
        ids.push_back(Get<uint64_t>());
      }
      return ids;
    }
    case kPosition:
      return GetPosition();
    default:
      Fail();
      return {};
  }
}

}  // namespace wits
