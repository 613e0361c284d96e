#include "core/recording/records.h"

#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/recording/fields.h"

namespace wits {
namespace {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Gives the bytes of values to `Sink`, which takes a pointer and a size.
template <typename Sink>
class Encoder {
 public:
  explicit Encoder(Sink sink) : sink_(sink) {}

  void operator()(const auto&... values) { (Put(values), ...); }

 private:
  void PutCount(size_t count) { Put(static_cast<uint32_t>(count)); }
  void Put(const std::string& text) {
    PutCount(text.size());
    sink_(text.data(), text.size());
  }
  void Put(const Position& position) { sink_(&position, sizeof position); }
  void Put(const Value& value) {
    Put(static_cast<uint8_t>(value.index()));
    std::visit(*this, value);
  }
  void Put(const FileMap& files) {
    PutCount(files.size());
    for (const auto& [path, contents] : files) (*this)(path, contents);
  }
  template <typename T>
  void Put(const std::optional<T>& value) {
    Put(value.has_value());
    if (value) Put(*value);
  }
  template <typename T>
  void Put(const std::vector<T>& values) {
    PutCount(values.size());
    if constexpr (Scalar<T>) {
      if (!values.empty()) sink_(values.data(), values.size() * sizeof(T));
    } else {
      for (const T& value : values) Put(value);
    }
  }
  template <typename T>
  void Put(const T& value) {
    if constexpr (Scalar<T>) {
      sink_(&value, sizeof value);
    } else if constexpr (!std::is_empty_v<T>) {
      ForFields(value, *this);
    }
  }

  Sink sink_;
};

// Measured first, since a live history keeps it and so wants no spare room.
std::string Encode(const auto&... values) {
  size_t size = 0;
  Encoder([&size](const void*, size_t bytes) { size += bytes; })(values...);
  std::string body(size, '\0');
  Encoder([next = body.data()](const void* from, size_t bytes) mutable {
    std::memcpy(std::exchange(next, next + bytes), from, bytes);
  })(values...);
  return body;
}

// Reads what Encode wrote, trusting none of it. After a fault it reads no more.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (Get(values), ...); }

  bool read_all() const { return ok_ && rest_.empty(); }

 private:
  std::string_view Take(size_t size) {
    ok_ = ok_ && size <= rest_.size();
    if (!ok_) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  void Copy(void* to, size_t size) {
    const std::string_view bytes = Take(size);
    if (!bytes.empty()) std::memcpy(to, bytes.data(), size);
  }
  size_t GetCount() {
    uint32_t count = 0;
    Get(count);
    return count;
  }
  uint8_t GetBelow(size_t end) {
    uint8_t byte = 0;
    Get(byte);
    ok_ = ok_ && byte < end;
    return ok_ ? byte : 0;
  }

  void Get(bool& flag) { flag = GetBelow(2) != 0; }
  void Get(Outcome& outcome) { outcome = static_cast<Outcome>(GetBelow(3)); }
  void Get(std::string& text) { text = Take(GetCount()); }
  void Get(Position& position) { Copy(&position, sizeof position); }
  void Get(Value& value) {
    constexpr size_t kKinds = std::variant_size_v<Value>;
    GetKind(GetBelow(kKinds), value, std::make_index_sequence<kKinds>());
  }
  template <size_t... Kinds>
  void GetKind(size_t kind, Value& value,
               std::index_sequence<Kinds...> /*kinds*/) {
    ((kind == Kinds ? Get(value.emplace<Kinds>()) : void()), ...);
  }
  void Get(FileMap& files) {
    for (size_t left = GetCount(); left > 0 && ok_; --left) {
      std::string path;
      Get(path);
      Get(files[path]);
    }
  }
  template <typename T>
  void Get(std::optional<T>& value) {
    if (GetBelow(2) != 0) Get(value.emplace());
  }
  template <typename T>
  void Get(std::vector<T>& values) {
    size_t count = GetCount();
    if constexpr (Scalar<T>) {
      ok_ = ok_ && count <= rest_.size() / sizeof(T);
      values.resize(ok_ ? count : 0);
      Copy(values.data(), values.size() * sizeof(T));
    } else {
      for (; count > 0 && ok_; --count) Get(values.emplace_back());
    }
  }
  template <typename T>
  void Get(T& value) {
    if constexpr (Scalar<T>) {
      Copy(&value, sizeof value);
    } else if constexpr (!std::is_empty_v<T>) {
      ForFields(value, *this);
    }
  }

  std::string_view rest_;
  bool ok_ = true;
};

template <typename T>
std::optional<Record> Decode(std::string_view bytes) {
  T record;
  Decoder decoder(bytes);
  decoder(record);
  if (!decoder.read_all()) return std::nullopt;
  return record;
}

}  // namespace

std::string BodyOf(const RecordedStart& start) {
  return Encode(RecordKind::kStart, Seconds{0}, start);
}

std::string BodyOf(const RecordedPack& pack, Seconds time) {
  return Encode(RecordKind::kPack, time, pack);
}

std::string BodyOf(const Tick& tick, const Decisions& decisions) {
  return Encode(RecordKind::kTick, decisions.time, tick, decisions);
}

std::string BodyOf(const Keyframe& keyframe, Seconds time) {
  return Encode(RecordKind::kKeyframe, time, keyframe);
}

std::optional<Record> ParseRecord(std::string_view body) {
  if (body.size() < kLabelBytes) return std::nullopt;
  const std::string_view fields = body.substr(kLabelBytes);
  switch (static_cast<RecordKind>(body.front())) {
    case RecordKind::kStart:
      return Decode<RecordedStart>(fields);
    case RecordKind::kPack:
      return Decode<RecordedPack>(fields);
    case RecordKind::kTick:
      return Decode<RecordedTick>(fields);
    case RecordKind::kKeyframe:
      return Decode<Keyframe>(fields);
  }
  return std::nullopt;
}

std::string HeadOf(std::string_view body) {
  const auto length = static_cast<uint32_t>(body.size());
  return Encode(length, CheckOf(length, body.substr(0, kLabelBytes)),
                Hash(body));
}

uint32_t CheckOf(uint32_t length, std::string_view label) {
  return static_cast<uint32_t>(Mix(length, Hash(label)));
}

}  // namespace wits
