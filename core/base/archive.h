#ifndef WITS_CORE_BASE_ARCHIVE_H_
#define WITS_CORE_BASE_ARCHIVE_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "wits/messages.h"

namespace wits {

class Losses;

// Builds the bytes of a saved session.
class ArchiveWriter {
 public:
  // The type is spelt out at each call, as it is part of the format.
  template <typename T>
  void Put(std::type_identity_t<T> value) {
    static_assert(std::is_arithmetic_v<T>);
    std::memcpy(Extend(sizeof value), &value, sizeof value);
  }
  void PutCount(size_t count) { Put<uint32_t>(static_cast<uint32_t>(count)); }
  void PutText(std::string_view text) {
    PutCount(text.size());
    text.copy(Extend(text.size()), text.size());
  }
  // As PutValue does for a number that a float holds.
  void PutNumber(float number) {
    Put<uint8_t>(kFloatTag);
    Put<float>(number);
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

  static constexpr uint8_t kFloatTag = 3;

 private:
  char* Extend(size_t bytes) {
    constexpr size_t kStep = 4096;
    if (size_ + bytes > bytes_.size()) bytes_.resize(size_ + bytes + kStep);
    return bytes_.data() + std::exchange(size_, size_ + bytes);
  }

  std::string bytes_;
  size_t size_ = 0;  // How many of those are written.
};

// Reads what an ArchiveWriter wrote, trusting none of it. After the first fault
// every call returns zero or nothing, so a caller checks `ok()` once at the
// end.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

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

  std::string_view rest_;
  bool ok_ = true;
};

// Reads the body of a checkpoint into a session whose pack may have changed.
class CheckpointReader : public ArchiveReader {
 public:
  // `losses` must outlive the reader.
  CheckpointReader(std::string_view body, uint32_t format, Losses& losses)
      : ArchiveReader(body), format_(format), losses_(losses) {}

  // The format that it was written in, from 1.
  uint32_t format() const { return format_; }
  Losses& losses() { return losses_; }

 private:
  uint32_t format_;
  Losses& losses_;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_ARCHIVE_H_
