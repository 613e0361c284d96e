#ifndef WITS_CORE_BASE_ARCHIVE_H_
#define WITS_CORE_BASE_ARCHIVE_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "wits/messages.h"

namespace wits {

class Losses;

// Builds the bytes of a saved session.
class ArchiveWriter {
 public:
  // The types are spelt out at each call, as they are part of the format.
  template <typename... T>
  void Put(std::type_identity_t<T>... values) {
    static_assert((std::is_arithmetic_v<T> && ...));
    char* next = Extend((sizeof values + ...));
    ((std::memcpy(next, &values, sizeof values), next += sizeof values), ...);
  }
  void PutCount(size_t count) { Put<uint32_t>(static_cast<uint32_t>(count)); }
  void PutText(std::string_view text) {
    PutCount(text.size());
    PutBytes(text);
  }

  // For a count that is known only after what it counts.
  size_t LeaveRoomForCount() {
    PutCount(0);
    return size_ - sizeof(uint32_t);
  }
  void FillInCount(size_t room, size_t count) {
    const auto short_count = static_cast<uint32_t>(count);
    std::memcpy(&bytes_[room], &short_count, sizeof short_count);
  }

  // Seven bits a byte, so a small number takes one.
  void PutShort(uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
      Put<uint8_t>(static_cast<uint8_t>(number | 0x80));
    }
    Put<uint8_t>(static_cast<uint8_t>(number));
  }
  // As its distance from the last one, so it is best to go by id.
  void PutId(EntityId id) { PutStep(std::exchange(last_id_, id), id); }
  // A text that is likely to come again, and then takes a byte or two.
  void PutName(std::string_view name) {
    const auto address = std::bit_cast<uintptr_t>(name.data());
    uint32_t& recent = recent_names_[(address * 0x9E3779B97F4A7C15) >> 56];
    if (recent < names_.size() && names_[recent] == name) {
      return PutShort(2 * uint64_t{recent} + 1);
    }
    recent = PutNameSlowly(name);
  }

  // These are read as values. The last three are shorter than PutValue's.
  void PutNumber(float number) { Put<uint8_t, float>(kFloat, number); }
  void PutFlag(bool flag) { Put<uint8_t>(flag ? kTrue : kFalse); }
  void PutSymbol(std::string_view text) {
    Put<uint8_t>(kName);
    PutName(text);
  }
  void PutEntity(EntityId id) {
    Put<uint8_t>(kEntity);
    PutShort(id);
  }
  void PutEntities(std::span<const EntityId> ids) {
    Put<uint8_t>(kEntities);
    PutShort(ids.size());
    EntityId last = 0;
    for (const EntityId id : ids) PutStep(std::exchange(last, id), id);
  }

  void PutPosition(const Position& position) {
    for (const float axis : position) Put<float>(axis);
  }
  void PutValue(const Value& value);
  void PutNamedValues(std::span<const NamedValue> values);

  // Spares the copies of growing to that size.
  void Reserve(size_t bytes) { bytes_.reserve(bytes); }

  std::string Finish() && {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  friend class ArchiveReader;

  // What a value starts with.
  enum Tag : uint8_t {
    kNull,
    kFalse,
    kTrue,
    kFloat,
    kDouble,
    kText,
    kIds,
    kPosition,
    kName,
    kEntity,
    kEntities,
  };

  // A longer name is written out each time, or a few bytes could stand for
  // any amount of text.
  static constexpr size_t kLongestName = 64;

  void PutBytes(std::string_view bytes) {
    bytes.copy(Extend(bytes.size()), bytes.size());
  }
  // With the sign in the lowest bit.
  void PutStep(EntityId from, EntityId to) {
    const uint64_t step = to - from;
    PutShort(step << 1 ^ (0 - (step >> 63)));
  }
  // Returns its place in `names_`, if it has one.
  uint32_t PutNameSlowly(std::string_view name);

  char* Extend(size_t bytes) {
    constexpr size_t kStep = 4096;
    if (size_ + bytes > bytes_.size()) bytes_.resize(size_ + bytes + kStep);
    return bytes_.data() + std::exchange(size_, size_ + bytes);
  }

  std::string bytes_;
  size_t size_ = 0;  // How many of those are written.
  EntityId last_id_ = 0;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, uint32_t> name_places_;
  // By a name's address, which spares most of them that map.
  std::array<uint32_t, 256> recent_names_{};
};

// Reads what an ArchiveWriter wrote, trusting none of it. After the first fault
// every call returns zero or nothing, so a caller checks `ok()` once at the
// end.
class ArchiveReader {
 public:
  // Format 1 has plain texts for names, and plain numbers for the short forms.
  explicit ArchiveReader(std::string_view bytes, uint32_t format = 2)
      : rest_(bytes), format_(format) {}

  // The format that it was written in, from 1.
  uint32_t format() const { return format_; }

  template <typename T>
  T Get() {
    static_assert(std::is_arithmetic_v<T>);
    if constexpr (std::is_same_v<T, bool>) {
      return Get<uint8_t>() != 0;
    } else {
      T value{};
      const std::string_view bytes = Take(sizeof value);
      if (ok_) std::memcpy(&value, bytes.data(), sizeof value);
      return value;
    }
  }

  // Never more than there are bytes left, which bounds every loop over it.
  size_t GetCount();
  std::string_view GetText() { return Take(GetCount()); }
  // These two read what PutShort wrote.
  size_t GetShortCount();
  EntityId GetShortId() { return format_ == 1 ? Get<uint64_t>() : GetShort(); }
  EntityId GetId();
  std::string_view GetName();
  // A time or a deadline: anything but NaN.
  double GetTime();
  Position GetPosition();  // A finite one.
  Value GetValue();
  std::vector<NamedValue> GetNamedValues();

  void Fail() {
    ok_ = false;
    rest_ = {};
  }
  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view Take(size_t size) {
    if (size > rest_.size()) Fail();
    if (!ok_) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  uint64_t GetShort();
  EntityId GetStep(EntityId from);

  std::string_view rest_;
  uint32_t format_;
  bool ok_ = true;
  EntityId last_id_ = 0;
  std::vector<std::string_view> names_;
};

// Reads the body of a checkpoint into a session whose pack may have changed.
class CheckpointReader : public ArchiveReader {
 public:
  // `losses` must outlive the reader.
  CheckpointReader(std::string_view body, uint32_t format, Losses& losses)
      : ArchiveReader(body, format), losses_(losses) {}

  Losses& losses() { return losses_; }

 private:
  Losses& losses_;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_ARCHIVE_H_
