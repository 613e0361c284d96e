// The JSON form of each C++ type: how it is written and read, and its type in
// TypeScript. A struct or an enum gets one through core/json/fields.h.
#ifndef WITS_CORE_JSON_FORMS_H_
#define WITS_CORE_JSON_FORMS_H_

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/base/text.h"
#include "core/json/fields.h"
#include "core/json/reader.h"
#include "core/json/typescript.h"
#include "core/json/writer.h"
#include "wits/messages.h"

namespace wits {

// Each has `Write` and `Type`, and `Read` if it can stand in a request.
template <typename T>
struct JsonForm;

template <typename T>
void WriteJson(const T& value, JsonWriter out) {
  JsonForm<T>::Write(value, out);
}

// A field whose key is missing or null stays as it is.
template <typename T>
void ReadJson(const JsonReader& in, T& value) {
  JsonForm<T>::Read(in, value);
}

// Declares in `types` the names that the result uses. No type may hold itself.
template <typename T>
std::string TypeScriptOf(TypeScript& types) {
  return JsonForm<T>::Type(types);
}

template <typename T>
std::string PrintJson(const T& value) {
  return JsonWriter::Print([&](JsonWriter out) { WriteJson(value, out); });
}

// A size_t that is a number in JSON; a plain one would be taken for an id. One
// over `kMost` is not read.
template <size_t kMost>
struct UpTo {
  UpTo(size_t count = 0) : value(count) {}   // NOLINT(*-explicit-constructor)
  operator size_t() const { return value; }  // NOLINT(*-explicit-constructor)

  size_t value;
};
using Count = UpTo<std::numeric_limits<uint32_t>::max()>;

// A list that is not read if it is longer than `kMost`.
template <size_t kMost, typename T>
struct ListUpTo : std::vector<T> {};

// Single values.

template <>
struct JsonForm<bool> {
  static void Write(bool flag, JsonWriter out) { out.Flag(flag); }
  static void Read(const JsonReader& in, bool& flag) { flag = in.Flag(); }
  static std::string Type(TypeScript&) { return "boolean"; }
};

template <>
struct JsonForm<float> {
  static void Write(float x, JsonWriter out) { out.Number(Widen(x)); }
  static void Read(const JsonReader& in, float& x) { x = in.Float(); }
  static std::string Type(TypeScript&) { return "number"; }
};

template <>
struct JsonForm<double> {
  static void Write(double x, JsonWriter out) { out.Number(x); }
  static void Read(const JsonReader& in, double& x) { x = in.Number(); }
  static std::string Type(TypeScript&) { return "number"; }
};

template <std::integral T>
  requires(sizeof(T) <= sizeof(uint32_t))
struct JsonForm<T> {
  static void Write(T number, JsonWriter out) { out.Integer(number); }
  static void Read(const JsonReader& in, T& number)
    requires std::is_unsigned_v<T>
  {
    number = static_cast<T>(in.Count(std::numeric_limits<T>::max()));
  }
  static std::string Type(TypeScript&) { return "number"; }
};

template <size_t kMost>
struct JsonForm<UpTo<kMost>> {
  static void Write(size_t count, JsonWriter out) {
    out.Integer(static_cast<int64_t>(count));
  }
  static void Read(const JsonReader& in, UpTo<kMost>& count) {
    count = in.Count(kMost);
  }
  static std::string Type(TypeScript&) { return "number"; }
};

// A decimal string, as JavaScript's numbers are too short.
template <>
struct JsonForm<EntityId> {
  static void Write(EntityId id, JsonWriter out) { out.Text(Cat(id)); }
  static void Read(const JsonReader& in, EntityId& id) { id = in.Id(); }
  static std::string Type(TypeScript& types) {
    return types.Alias("Id", "string");
  }
};

template <>
struct JsonForm<std::string> {
  static void Write(std::string_view text, JsonWriter out) { out.Text(text); }
  static void Read(const JsonReader& in, std::string& text) {
    text = in.Text();
  }
  static std::string Type(TypeScript&) { return "string"; }
};

template <typename Enum>
  requires std::is_enum_v<Enum>
struct JsonForm<Enum> {
  static constexpr JsonWords kWords = WordsOf(Enum());

  static void Write(Enum value, JsonWriter out) {
    out.Text(kWords.words[static_cast<size_t>(value)]);
  }
  static void Read(const JsonReader& in, Enum& value) {
    value = static_cast<Enum>(in.Choice(kWords.words));
  }
  static std::string Type(TypeScript& types) {
    return types.Words(kWords.name, kWords.words);
  }
};

// One value of several kinds.

template <typename Holder, typename T>
struct JsonOrNull {
  static void Write(const Holder& value, JsonWriter out) {
    if (value) WriteJson(*value, out);
  }
  static void Read(const JsonReader& in, Holder& value) {
    ReadJson(in, value.emplace());
  }
  static std::string Type(TypeScript& types) {
    return TypeScriptOf<T>(types) + " | null";
  }
};

template <typename T>
struct JsonForm<std::optional<T>> : JsonOrNull<std::optional<T>, T> {};

template <typename T>
struct JsonForm<std::shared_ptr<const T>>
    : JsonOrNull<std::shared_ptr<const T>, T> {};

template <typename A, typename B>
struct JsonForm<std::variant<A, B>> {
  static void Write(const std::variant<A, B>& value, JsonWriter out) {
    std::visit([&](const auto& held) { WriteJson(held, out); }, value);
  }
  static std::string Type(TypeScript& types) {
    return Cat(TypeScriptOf<A>(types), " | ", TypeScriptOf<B>(types));
  }
};

template <>
struct JsonForm<Value> {
  static void Write(const Value& value, JsonWriter out);
  static void Read(const JsonReader& in, Value& value) {
    value = in.AnyValue();
  }
  static std::string Type(TypeScript& types);
};

// Lists.

template <typename List, size_t kMost = std::numeric_limits<size_t>::max()>
struct JsonList {
  using Item = typename List::value_type;

  static void Write(const List& list, JsonWriter out) {
    out.StartList();
    for (const Item& item : list) WriteJson(item, out.AddItem());
  }
  static void Read(const JsonReader& in, List& list) {
    list.clear();
    for (const JsonReader& item : in.Items(kMost))
      ReadJson(item, list.emplace_back());
  }
  static std::string Type(TypeScript& types) {
    const std::string item = TypeScriptOf<Item>(types);
    return item.find('|') == std::string::npos ? item + "[]"
                                               : Cat("(", item, ")[]");
  }
};

template <typename T>
struct JsonForm<std::vector<T>> : JsonList<std::vector<T>> {};

template <typename T>
struct JsonForm<std::deque<T>> : JsonList<std::deque<T>> {};

template <size_t kMost, typename T>
struct JsonForm<ListUpTo<kMost, T>> : JsonList<std::vector<T>, kMost> {};

template <typename T>
struct JsonForm<std::array<T, 2>> : JsonList<std::array<T, 2>> {
  static std::string Type(TypeScript& types) {
    const std::string item = TypeScriptOf<T>(types);
    return Cat("[", item, ", ", item, "]");
  }
};

template <>
struct JsonForm<Position> : JsonList<Position> {
  static std::string Type(TypeScript& types) {
    return types.Alias("Position", "[x: number, y: number, z: number]");
  }
};

// Objects.

template <typename T>
struct JsonForm<std::map<std::string, T>> {
  static void Write(const std::map<std::string, T>& map, JsonWriter out) {
    out.StartObject();
    for (const auto& [key, value] : map) WriteJson(value, out.AddMember(key));
  }
  static std::string Type(TypeScript& types) {
    return Cat("Record<string, ", TypeScriptOf<T>(types), ">");
  }
};

template <>
struct JsonForm<std::vector<NamedValue>> {
  static void Write(const std::vector<NamedValue>& facts, JsonWriter out);
  static void Read(const JsonReader& in, std::vector<NamedValue>& facts);
  static std::string Type(TypeScript& types);
};

// Takes the first field off a list as WITS_JSON has it, and returns its key.
std::string_view TakeJsonKey(std::string_view& fields);

template <typename Struct, typename Visit>
auto VisitFields(Struct& value, Visit visit)
    -> decltype(value.VisitFields(visit)) {
  value.VisitFields(visit);
}

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

// All that is left is a struct that lists its fields.
template <typename Struct>
struct JsonForm {
  using Text = std::string_view;

  static void Write(const Struct& value, JsonWriter out) {
    out.StartObject();
    VisitFields(value, [&](Text, Text keys, const auto&... fields) {
      (WriteJson(fields, out.AddMember(TakeJsonKey(keys))), ...);
    });
  }

  static void Read(const JsonReader& in, Struct& value) {
    VisitFields(value, [&](Text, Text keys, auto&... fields) {
      (ReadIfThere(in.Member(TakeJsonKey(keys)), fields), ...);
    });
  }

  static std::string Type(TypeScript& types) {
    std::string type;
    const Struct sample{};
    VisitFields(sample, [&]<typename... T>(Text name, Text keys, const T&...) {
      const TypeScript::Member members[] = {
          {TakeJsonKey(keys), TypeScriptOf<T>(types), kIsOptional<T>}...};
      type = types.Interface(name, members);
    });
    return type;
  }

 private:
  template <typename T>
  static void ReadIfThere(const std::optional<JsonReader>& in, T& field) {
    if (in) ReadJson(*in, field);
  }
};

}  // namespace wits

#endif  // WITS_CORE_JSON_FORMS_H_
