// How a type states its JSON form. Writing, reading and the TypeScript type all
// follow from that one statement: see core/json/forms.h.
#ifndef WITS_CORE_JSON_FIELDS_H_
#define WITS_CORE_JSON_FIELDS_H_

#include <concepts>
#include <span>
#include <string_view>
#include <type_traits>

// Ends a struct that is a JSON object. Gives its name in TypeScript, and then
// its fields, whose names are the keys:
//
//   struct QueryTrace {
//     std::string topic;
//     bool waits = false;
//     WITS_JSON(Query, Keyed("concept", topic), waits)
//   };
#define WITS_JSON(Name, ...)                 \
  template <typename Visit>                  \
  void VisitFields(Visit visit) {            \
    visit(#Name, #__VA_ARGS__, __VA_ARGS__); \
  }                                          \
  template <typename Visit>                  \
  void VisitFields(Visit visit) const {      \
    visit(#Name, #__VA_ARGS__, __VA_ARGS__); \
  }

// The same for a struct that knows nothing of JSON, within its namespace:
//
//   WITS_JSON_FOR(Fire, Fire, it.target, it.input, it.delay)
#define WITS_JSON_FOR(Type, Name, ...)                     \
  template <typename Self, typename Visit>                 \
    requires std::same_as<std::remove_const_t<Self>, Type> \
  void VisitFields(Self& it, Visit visit) {                \
    visit(#Name, #__VA_ARGS__, __VA_ARGS__);               \
  }

// Within an enum's namespace, makes it one of `words`, which go by its values.
#define WITS_JSON_ENUM(Type, Name, words) \
  constexpr ::wits::JsonWords WordsOf(Type) { return {#Name, words}; }

namespace wits {

// Gives a field another key than its name.
template <typename Field>
Field& Keyed(std::string_view /*key*/, Field& field) {
  return field;
}

struct JsonWords {
  std::string_view name;
  std::span<const std::string_view> words;
};

}  // namespace wits

#endif  // WITS_CORE_JSON_FIELDS_H_
