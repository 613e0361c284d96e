#ifndef WITS_CORE_BASE_ARCHIVE_H_
#define WITS_CORE_BASE_ARCHIVE_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "wits/messages.h"

namespace wits {

// Builds the bytes of a saved session.
class ArchiveWriter {
 public:
  // The type is spelt out at each call, as it is part of the format.
  template <typename T>
  void Put(std::type_identity_t<T> value) {
    static_assert(std::is_arithmetic_v<T>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void PutCount(size_t count) { Put<uint32_t>(static_cast<uint32_t>(count)); }
  void PutText(std::string_view text);
  void PutValue(const Value& value);

  std::string Finish() && { return std::move(bytes_); }

 private:
  std::string bytes_;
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
  Value GetValue();

  void Fail() {
    ok_ = false;
    rest_ = {};
  }
  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view Take(size_t size);

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_ARCHIVE_H_
