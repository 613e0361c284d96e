#include "core/base/archive.h"

#include <cmath>
#include <limits>
#include <vector>

#include "core/base/text.h"

namespace wits {
namespace {

bool FitsFloat(double number) {
  return std::abs(number) <= std::numeric_limits<float>::max() &&
         static_cast<float>(number) == number;
}

}  // namespace

void ArchiveWriter::PutValue(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    PutFlag(*flag);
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

// An odd number is an earlier name's place, and an even one a length.
uint32_t ArchiveWriter::PutNameSlowly(std::string_view name) {
  const auto place = static_cast<uint32_t>(names_.size());
  if (name.size() <= kLongestName) {
    const auto [entry, added] = name_places_.try_emplace(ToAbsl(name), place);
    if (!added) {
      PutShort(2 * uint64_t{entry->second} + 1);
      return entry->second;
    }
    names_.emplace_back(name);
  }
  PutShort(2 * name.size());
  PutBytes(name);
  return place;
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

uint64_t ArchiveReader::GetShort() {
  uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = Get<uint8_t>();
    number |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return ok_ ? number : 0;
  }
  Fail();
  return 0;
}

size_t ArchiveReader::GetShortCount() {
  if (format_ == 1) return GetCount();
  const uint64_t count = GetShort();
  if (count > rest_.size()) Fail();
  return ok_ ? count : 0;
}

EntityId ArchiveReader::GetStep(EntityId from) {
  const uint64_t step = GetShort();
  return ok_ ? from + (step >> 1 ^ (0 - (step & 1))) : 0;
}

EntityId ArchiveReader::GetId() {
  if (format_ > 1) return last_id_ = GetStep(last_id_);
  const auto id = Get<uint32_t>();
  return id == UINT32_MAX ? Get<uint64_t>() : id;
}

std::string_view ArchiveReader::GetName() {
  if (format_ == 1) return GetText();
  const uint64_t code = GetShort();
  if (code % 2 == 1) {
    if (code / 2 < names_.size()) return names_[code / 2];
    Fail();
    return {};
  }
  const std::string_view name = Take(code / 2);
  if (ok_ && name.size() <= ArchiveWriter::kLongestName) names_.push_back(name);
  return name;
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
  using enum ArchiveWriter::Tag;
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
    case kName:
      return std::string(GetName());
    case kEntity:
      return Cat(GetShort());
    case kEntities: {
      std::vector<EntityId> ids;
      for (size_t n = GetShortCount(); n > 0 && ok_; --n) {
        ids.push_back(GetStep(ids.empty() ? 0 : ids.back()));
      }
      return ids;
    }
    default:
      Fail();
      return {};
  }
}

}  // namespace wits
